//! Refbank's five tables, in a folder. Games, trials and players are numbered from 1 as they come.

mod conditions;
mod groups;
mod players;

use std::{
    fs::{self, File},
    path::Path,
};

use deixis_engine::game::Seat;
use deixis_model::{corpus::Cells, trials::Trial};
use deixis_tasks::reference::{
    Reference, Round,
    trials::{Clock, sitter},
};

use super::{Account, Export, Format, Game, Selection};
use crate::refbank::*;
use conditions::Conditions;
use groups::{Groups, Place, stage_of};
use players::Players;

struct Writer {
    trials: csv::Writer<File>,
    messages: csv::Writer<File>,
    selections: csv::Writer<File>,
    conditions: Conditions,
    players: Players,
    groups: Groups,
    trial_id: usize,
    cells: Cells,
}

impl Export<'_> {
    pub async fn refbank(&self, folder: &Path, cells: Cells) -> anyhow::Result<Account> {
        let mut selection = Selection::new(self, Format::Refbank).await?;
        fs::create_dir_all(folder)?;
        let create = |table: Table| {
            let mut writer = csv::Writer::from_path(folder.join(table.file))?;
            writer.write_record(table.columns).map(|()| writer)
        };
        let mut writer = Writer {
            trials: create(TRIALS)?,
            messages: create(MESSAGES)?,
            selections: create(SELECTIONS)?,
            conditions: Conditions::default(),
            players: Players::default(),
            groups: self.measure_groups().await?,
            trial_id: 0,
            cells,
        };
        while let Some(game) = selection.next::<Reference>().await? {
            writer.game(&game)?;
        }
        let Writer { trials, messages, selections, conditions, mut players, .. } = writer;
        players.read_surveys(&selection).await?;
        let (mut of_conditions, mut of_players) = (create(CONDITIONS)?, create(PLAYERS)?);
        conditions.rows().try_for_each(|row| of_conditions.write_record(row))?;
        players.rows(cells).try_for_each(|row| of_players.write_record(row))?;
        for mut table in [trials, messages, selections, of_conditions, of_players] {
            table.flush()?;
        }
        selection.account.notes.extend(conditions.advice());
        Ok(selection.account)
    }

    async fn measure_groups(&self) -> anyhow::Result<Groups> {
        let mut selection = Selection::new(self, Format::Refbank).await?;
        let mut groups = Groups::default();
        while let Some(game) = selection.next::<Reference>().await? {
            if let Some(first) = game.trials.first() {
                groups.place(&game, first);
            }
        }
        groups.start_again();
        Ok(groups)
    }
}

impl Writer {
    fn game(&mut self, game: &Game) -> csv::Result<()> {
        let Some(first) = game.trials.first() else { return Ok(()) };
        let Place { game_id, room, stage, before, design } = self.groups.place(game, first);
        let mut stage = (&first.part, stage);
        for rows in game.trials.chunk_by(|one, next| one.trial == next.trial) {
            let (trial, round) = (&rows[0], game.record.round(rows[0].trial as usize));
            stage = (&trial.part, stage.1 + usize::from(*stage.0 != trial.part));
            let stated = round.deal.stated();
            let mut ids = vec![String::new(); round.deal.places.len()];
            // Refbank's matchers are all who acted, which takes in somebody who wrote and then left.
            let is_matcher = |&seat: &Seat| {
                seat != round.deal.speaker
                    && (!round.deal.absent.contains(&seat) || round.has_move_by(seat))
            };
            let matchers = Vec::from_iter(round.deal.seats().filter(is_matcher));
            for &seat in [&round.deal.speaker].into_iter().chain(&matchers) {
                let player = sitter(&game.record, round, seat);
                ids[seat.0] = self.players.id(&trial.study, &player, stated).to_string();
            }
            let matchers = Vec::from_iter(matchers.iter().map(|seat| ids[seat.0].as_str()));
            let exclusion = game.listing.exclusion.as_ref();
            let exclusion = exclusion.or(stated.and_then(|stated| stated.exclusion.as_ref()));
            let order_match = stated.and_then(|stated| stated.condition.get("order_match"));
            self.trial_id += 1;
            self.trials.write_record([
                self.trial_id.to_string(),
                self.conditions.id(game, trial, stated, design).to_string(),
                game_id.to_string(),
                room.to_string(),
                stated.and(stage_of(trial)).unwrap_or(stage.1).to_string(),
                (before[0] + trial.trial as usize).to_string(),
                (before[1] + trial.block.max(1) as usize).to_string(),
                trial.context.join(BETWEEN),
                trial.target.clone(),
                order_match.map_or("match", String::as_str).into(),
                logical(trial.excluded),
                or_missing(exclusion.map(|reason| self.cells.write(reason)).unwrap_or_default()),
                ids[round.deal.speaker.0].clone(),
                or_missing(matchers.join(BETWEEN)),
            ])?;
            let clock = Clock::of(round, &game.listing.study);
            self.messages(round, clock, &ids)?;
            for (seat, row) in round.deal.listeners().zip(rows) {
                let elapsed = clock.click(seat, game.record.holder_in(seat, round.number));
                self.selection(row, seat, elapsed, &ids)?;
            }
        }
        Ok(())
    }

    /// Refbank has no empty messages, so a silent describer is named only by the trial.
    fn messages(&mut self, round: &Round, clock: Clock, ids: &[String]) -> csv::Result<()> {
        let kept = (1..).zip(&round.messages).filter(|(_, said)| !said.text.trim().is_empty());
        for (count, (number, message)) in (1..).zip(kept) {
            let is_aside = round.deal.stated().is_some_and(|its| its.irrelevant.contains(&number));
            self.messages.write_record([
                self.trial_id.to_string(),
                ids[message.seat.0].clone(),
                if message.seat == round.deal.speaker { "describer" } else { "matcher" }.into(),
                self.cells.write(message.text.trim()),
                usize::to_string(&count),
                logical(is_aside || message.after_click),
                seconds(clock.sent(number)),
            ])?;
        }
        Ok(())
    }

    fn selection(
        &mut self,
        row: &Trial,
        seat: Seat,
        elapsed: Option<u64>,
        ids: &[String],
    ) -> csv::Result<()> {
        let image = match (&row.choice, row.correct) {
            (Some(choice), _) => choice.as_str(),
            (None, None) => return Ok(()),
            (None, Some(_)) if row.timed_out => TIMED_OUT,
            (None, Some(_)) => UNRECORDED,
        };
        let (trial, time) = (self.trial_id.to_string(), seconds(elapsed));
        self.selections.write_record([trial.as_str(), &ids[seat.0], image, &time])
    }
}

fn logical(truth: bool) -> String {
    if truth { "TRUE" } else { "FALSE" }.into()
}

fn seconds(milliseconds: Option<u64>) -> String {
    milliseconds.map_or(MISSING.into(), |elapsed| (elapsed as f64 / 1000.0).to_string())
}

fn or_missing(cell: String) -> String {
    if cell.is_empty() { MISSING.into() } else { cell }
}
