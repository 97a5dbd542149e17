//! Groups, changing partners and parts, from the link to the exit.

use deixis_protocol::{
    Action, ClientFrame, Closure, Entry, Exit, Phase, Referent, Refusal, Role, ServerFrame, Stage,
    View,
};
use futures_util::{
    StreamExt,
    future::{join_all, select_all},
};

use crate::{agents, support::*};

const FOUR: &str = "game.set = 2\ngame.listeners = 3\ngame.least_size = 3\n";

fn serve(settings: &str) -> Server {
    let study = study_file(settings)
        .replace("game = { rounds = 2, pause_seconds = 0 }", "task = 'reference'");
    Server::start_with(
        &format!("--study study.toml --admin-secret {SECRET}"),
        &[("study.toml", &study)],
    )
}

fn serve_unpaused(settings: &str) -> Server {
    serve(&format!("game.pause_seconds = 0\n{settings}"))
}

/// By seat, where they have one of a group's.
async fn gather<const N: usize>(server: &Server) -> [Client; N] {
    let ids = ["ann", "bo", "cy", "di"];
    let mut all = join_all(ids[..N].iter().map(|id| Client::enrol(server, "test", id))).await;
    for one in &mut all {
        one.until(|view, _| !matches!(view.phase, Phase::Preparing { .. })).await;
    }
    all.sort_by_key(|one| one.view().group.as_ref().map(|group| group.you));
    all.try_into().unwrap_or_else(|_| unreachable!())
}

/// Says something, and returns the target.
async fn describe(speaker: &mut Client, round: usize) -> Referent {
    speaker.round(round).await;
    let Phase::Describing { target, .. } = speaker.view().phase else { panic!("not describing") };
    let target = speaker.view().referents[target].clone();
    speaker.say("a bird").await.unwrap();
    target
}

async fn choose(listener: &mut Client, round: usize, target: &Referent, is_right: bool) {
    listener.round(round).await;
    let place = listener.view().referents.iter().position(|one| (one == target) == is_right);
    listener.click(place.unwrap()).await.unwrap();
}

/// Takes every turn of whatever game they are in, until it is over.
async fn play_out(client: &mut Client) {
    while client.view().summary.is_none() {
        let round = client.view().round;
        match client.view().phase {
            Phase::Describing { .. } if client.chat.is_empty() => {
                client.say("a bird").await.unwrap()
            }
            Phase::Guessing if !client.chat.is_empty() => client.click(0).await.unwrap(),
            _ => {
                client.next().await;
                continue;
            }
        }
        client.until(|view, _| view.round > round || view.summary.is_some()).await;
    }
}

/// Plays all their games. Returns their ending, and how each game looked at first.
async fn play_all(client: &mut Client) -> (Exit, Vec<View>) {
    let mut views = Vec::new();
    loop {
        views.push(client.view().clone());
        play_out(client).await;
        if let Some(farewell) = client.proceed("").await {
            return (farewell.exit, views);
        }
    }
}

async fn ending(client: &mut Client) -> (Exit, String) {
    let farewell = client.farewell().await;
    (farewell.exit, farewell.pay.unwrap_or_default())
}

#[tokio::test]
async fn a_group_outlives_its_speaker_and_the_server_and_each_is_paid_for_their_own() {
    let mut server = serve_unpaused(FOUR);
    let [mut first, mut second, mut third, mut fourth] = gather(&server).await;
    let target = describe(&mut first, 1).await;
    choose(&mut second, 1, &target, true).await;
    server.crash();
    for client in [&mut first, &mut second, &mut third, &mut fourth] {
        client.resume(&server).await;
    }
    assert_eq!(
        (second.chat[0].seat, second.click(0).await),
        (Some(0), Err(Refusal::AlreadyClicked))
    );
    third.until(|view, _| view.phase == Phase::Guessing).await;
    choose(&mut third, 1, &target, true).await;
    choose(&mut fourth, 1, &target, false).await;
    first.round(2).await;
    first.act(|id, _| Action::Leave { id }).await.unwrap();
    // Half of the base, and two thirds of a win.
    assert_eq!(ending(&mut first).await, (Exit::LeftEarly, "1.04 USD".into()));

    second.until(|view, _| view.role() == Role::Speaker).await;
    let target = describe(&mut second, 2).await;
    choose(&mut third, 2, &target, true).await;
    choose(&mut fourth, 2, &target, false).await;
    for (client, pay) in [(&mut second, "2.08"), (&mut third, "2.10"), (&mut fourth, "2.00")] {
        assert_eq!(ending(client).await, (Exit::Completed, format!("{pay} USD")));
    }
    let (rows, _) = server.export("--format trials --study test");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["trial"])), ["1", "1", "1", "2", "2"]);
    assert_eq!(rows[0]["listener"], rows[3]["speaker"]);
}

#[tokio::test]
async fn below_its_least_size_a_group_is_released_with_pay() {
    let server = serve_unpaused(FOUR);
    let [first, second, mut third, mut fourth] = gather(&server).await;
    for leaver in [&mut third, &mut fourth] {
        leaver.act(|id, _| Action::Leave { id }).await.unwrap();
        assert_eq!(leaver.farewell().await.exit, Exit::LeftEarly);
    }
    for mut stayer in [first, second] {
        assert_eq!(ending(&mut stayer).await, (Exit::PartnerLeft, "0.50 USD".into()));
    }
}

#[tokio::test]
async fn no_frame_tells_a_listener_more_than_their_own_feedback() {
    let server = serve(&format!("{FOUR}game.feedback = 'own'\ngame.pause_seconds = 30"));
    let [mut speaker, mut right, mut wrong, mut last] = gather(&server).await;
    let target = describe(&mut speaker, 1).await;
    last.lines(1).await;
    let before = last.received.len();
    choose(&mut right, 1, &target, true).await;
    choose(&mut wrong, 1, &target, false).await;
    speaker.say("a big one").await.unwrap();
    last.lines(2).await;
    assert_eq!(last.received.len(), before + 1, "only the message came: {:?}", last.received);
    choose(&mut last, 1, &target, false).await;

    let mut told = Vec::new();
    for client in [&mut speaker, &mut right, &mut wrong] {
        client.until(|view, _| matches!(view.phase, Phase::Over { .. })).await;
        let clicks = client.view().group.iter().flat_map(|group| &group.members);
        let clicks = clicks.filter(|member| member.clicked.is_some()).count();
        let frames = client.received.iter().map(|frame| frame.replace(r#""target":null"#, ""));
        told.push((clicks, frames.into_iter().any(|frame| frame.contains(r#""target""#))));
    }
    assert_eq!(told, [(3, true), (0, true), (0, false)]);
}

#[tokio::test]
async fn the_model_takes_several_seats_and_the_table_says_so() {
    let seats = "treatment = [{ name = 'mixed', listener = 'model' }]";
    let trial = "'''target,context\n#2040e0,#e02020;#2040e0;#20e040\n'''";
    let server = serve_unpaused(&format!("game.listeners = 2\ngame.trials = {trial}\n{seats}"));
    let [mut speaker] = gather(&server).await;
    speaker.say("blue").await.unwrap();
    assert_eq!(ending(&mut speaker).await, (Exit::Completed, "2.05 USD".into()));
    let (rows, _) = server.export("--format trials --study test --seats model");
    let kinds = rows.iter().map(|row| [&row["listener_kind"], &row["correct"]]);
    assert_eq!(Vec::from_iter(kinds), [["model", "true"]; 2]);
}

#[tokio::test]
async fn an_agent_takes_each_of_its_seats_on_a_connection_of_its_own() {
    let seats = "treatment = [{ name = 'bots', listener = 'model', agent = 'bot' }]";
    let server = serve_unpaused(&format!("game.set = 2\ngame.listeners = 2\n{seats}"));
    let token = agents::issue(&Researcher::signed_in(&server), "bot");
    assert_told_to_show_groups(&server, token.clone(), Entry::Agent).await;
    let mut bots = [agents::connect(&server, &token).await, agents::connect(&server, &token).await];
    let [mut speaker] = gather(&server).await;
    let bots = bots.each_mut().map(async |bot| {
        bot.round(1).await;
        play_out(bot).await;
    });
    assert_eq!(tokio::join!(play_all(&mut speaker), join_all(bots)).0.0, Exit::Completed);
    let (rows, _) = server.export("--format trials --study test --seats model");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["listener_kind"])), ["agent"; 4]);
}

#[tokio::test]
async fn a_round_robin_goes_at_each_pairs_pace_through_a_restart_and_a_departure() {
    let mut server = serve_unpaused("game.set = 2\npartners.group = 4");
    let mut all: [_; 4] = gather(&server).await;
    let speaker = all.iter().position(|one| one.view().role() == Role::Speaker).unwrap();
    all.swap(0, speaker);
    all[0].say("a bird").await.unwrap();
    let heard = all[1..].iter_mut().map(|one| Box::pin(one.lines(1)));
    let partner = 1 + select_all(heard).await.1;
    all.swap(1, partner);

    all[0].lines(1).await;
    join_all(all[..2].iter_mut().map(play_out)).await;
    assert_eq!(all[0].stage().await, Stage::Between { is_new_partner: true });
    assert_eq!(all[1].stage().await, Stage::Between { is_new_partner: true });
    server.crash();
    for client in &mut all {
        client.resume(&server).await;
    }
    let [ahead, partner, deserted, leaver] = &mut all;
    leaver.act(|id, _| Action::Leave { id }).await.unwrap();
    assert_eq!(leaver.farewell().await.exit, Exit::LeftEarly);
    let finishes = [ahead, partner, deserted].map(async |client| {
        assert_eq!(client.proceed("").await, None);
        let (exit, views) = play_all(client).await;
        (exit, views.len())
    });
    let ends = join_all(finishes).await;
    assert_eq!(ends, [1, 1, 2].map(|more_games| (Exit::Completed, more_games)));
    assert_eq!(server.export("--format participants --study test").0.len(), 4);
}

#[tokio::test]
async fn parts_run_in_order_each_by_its_own_rules() {
    let server = serve_unpaused(
        "game.set = 2
         part = [
           { name = 'before', listener = 'nobody' },
           { name = 'game', game.blocks = 2, game.roles = 'swap_each_block' },
           { name = 'after', game.feedback = false, game.chat = { speaker = 'one_message', listener = 'none' } },
         ]",
    );
    let mut pair: [_; 2] = gather(&server).await;
    for (exit, views) in join_all(pair.iter_mut().map(play_all)).await {
        let seen = views.iter().map(|view| (view.of.unwrap().game, view.rounds, view.score));
        assert_eq!(Vec::from_iter(seen), [(1, 2, None), (2, 4, Some(0)), (3, 2, None)]);
        assert_eq!(exit, Exit::Completed);
    }
    let (rows, _) = server.export("--format trials --study test");
    let parts = rows.chunk_by(|one, next| one["part"] == next["part"]);
    let parts = parts.map(|part| (&*part[0]["part"], part.len()));
    assert_eq!(Vec::from_iter(parts), [("before", 4), ("game", 4), ("after", 2)]);
}

async fn assert_told_to_show_groups(server: &Server, token: String, entry: Entry) {
    let mut client = Client::connect(server, token.clone(), entry.clone()).await;
    client
        .send(ClientFrame::Hello { protocol: 1, token, entry, confirms: false, groups: false })
        .await;
    assert_eq!(client.next().await, ServerFrame::Closed { reason: Closure::WrongProtocol });
    let parting = client.socket.next().await.unwrap().unwrap();
    assert!(parting.is_close() && parting.to_text().unwrap().contains(r#""groups": true"#));
}

#[tokio::test]
async fn a_client_that_cannot_show_these_games_is_told_before_it_consents() {
    for settings in [
        FOUR,
        "game.set = 2\npartners.group = 4",
        "game.set = 2\npart = [{ name = 'a' }, { name = 'b' }]",
    ] {
        assert_told_to_show_groups(&serve(settings), "a".repeat(32), link("test", "ann")).await;
    }
}
