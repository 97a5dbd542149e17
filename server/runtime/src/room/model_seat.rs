//! Sits a task's model player in a room, on a link like anybody's.

use std::time::Duration;

use deixis_engine::{
    game::Seat,
    player::Player,
    time::{Millis, SECOND, Time},
};
use deixis_protocol::{Action, Refusal, ServerFrame};
use deixis_tasks::models::ModelPlayer;

use super::{Room, Seated};
use crate::{
    clock::{self, Watch},
    inference::Inference,
    link::{Delivery, Inbox, Link},
};

const RETRY: Millis = 2 * SECOND;
const TYPING_EVERY: Duration = Duration::from_secs(2);

/// Plays until the game is over, retaking the seat if its link is cut.
pub async fn play(
    mut player: Box<dyn ModelPlayer>,
    (sitter, own_seat): (Player, Option<Seat>),
    models: Inference,
    room: Room,
) {
    loop {
        let (mut link, inbox) = Link::new();
        link.own_seat = own_seat;
        let Some(seated) = room.join(sitter.clone(), link).await else {
            return;
        };
        tokio::select! {
            () = seated.room_closed() => return,
            finished = sit(&mut *player, &sitter, &models, &seated, inbox) => if finished { return },
        }
    }
}

/// Returns whether there is nothing left to play.
async fn sit(
    player: &mut dyn ModelPlayer,
    sitter: &Player,
    models: &Inference,
    seated: &Seated,
    mut inbox: Inbox,
) -> bool {
    // Absent until it has been shown its seat. Set while an action is unanswered, or after a failure.
    let (mut hold_until, mut watch): (Option<Time>, _) = (None, Watch::start());
    while !player.is_done() {
        let (_, skipped) = watch.read();
        hold_until = hold_until.map(|at| at + skipped);
        player.excuse(skipped);
        let due = player.due().zip(hold_until).map(|(due, held)| due.max(held));
        tokio::select! {
            biased;
            delivery = inbox.next() => {
                let Some(Delivery::Frame(frame)) = delivery else { return false };
                match *frame {
                    ServerFrame::Closed { .. } => return true,
                    ServerFrame::Ack { .. } | ServerFrame::Refused { reason: Refusal::WrongRound, .. } => {
                        hold_until = Some(0)
                    }
                    frame => {
                        hold_until.get_or_insert(0);
                        player.see(frame, clock::now());
                    }
                }
            }
            () = clock::sleep_until(due) => {
                if sitter.is_chat_model() {
                    seated.think().await;
                }
                if let Some((action, typing)) = player.choose(models).await {
                    type_for(seated, typing).await;
                    seated.act(action).await;
                }
                hold_until = Some(clock::now() + RETRY);
            }
        }
    }
    true
}

async fn type_for(seated: &Seated, mut left: Duration) {
    while !left.is_zero() {
        seated.act(Action::Typing).await;
        tokio::time::sleep(left.min(TYPING_EVERY)).await;
        left = left.saturating_sub(TYPING_EVERY);
    }
}
