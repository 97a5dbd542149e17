//! Games and their events, into rows.

use deixis_engine::{
    game::{Event, GameId, Record, Response, Seat, Tally, Task},
    names::to_name,
};

use super::{
    Write,
    rows::{Row, Value, row},
    to_json,
};

impl Write {
    /// A game that has just been dealt or imported, and so has no scores.
    pub fn game<T: Task>(record: &Record<T>) -> Self {
        let Record { id, language, settings, created_at, .. } = record;
        let mut rows = vec![row!(
            Game,
            id,
            T::name(record),
            language.as_str(),
            to_json(settings),
            *created_at
        )];
        rows.extend(record.rounds.iter().map(|round| {
            row!(Round, id, round.number, to_json(&round.deal), Value::Integer(round.started_at))
        }));
        history(record).iter().for_each(|event| add_rows(&mut rows, id, event));
        if record.ending.is_some() {
            rows.extend(settlement(record));
        }
        Self::Rows(rows)
    }

    pub fn events<T: Task>(game: &GameId, events: &[Event<T>]) -> Self {
        let mut rows = Vec::new();
        events.iter().for_each(|event| add_rows(&mut rows, game, event));
        Self::Rows(rows)
    }

    /// The game is over and fully scored, so no server need open it again.
    pub fn settled<T: Task>(record: &Record<T>) -> Self {
        Self::Rows(settlement(record))
    }

    pub(super) fn rows(&self) -> &[Row] {
        if let Self::Rows(rows) = self { rows } else { &[] }
    }
}

fn settlement<T: Task>(record: &Record<T>) -> Vec<Row> {
    let (id, stand_in) = (&record.id, record.has_stand_in());
    let tallies = record.tallies().into_iter().map(|((players, kind), tally)| {
        let Tally { answered, won, scored, model_right } = tally;
        row!(Tally, id, players, kind, stand_in, answered, won, scored, model_right)
    });
    tallies.chain([row!(Settled, id)]).collect()
}

fn history<T: Task>(record: &Record<T>) -> Vec<Event<T>> {
    let mut events = Vec::new();
    for (seat, tenures) in record.tenures.iter().cloned().enumerate() {
        events.extend((1..).zip(tenures).map(|(number, tenure)| Event::Reseated {
            seat: Seat(seat),
            number,
            tenure,
        }));
    }
    for played in &record.rounds {
        let (round, messages) = (played.number, played.messages.iter().cloned());
        events.extend((1..).zip(messages).map(|(number, message)| Event::Said {
            round,
            number,
            message,
        }));
        let responses = played.responses.iter().cloned();
        events.extend(responses.map(|response| Event::Responded { round, response }));
    }
    events.extend(record.ending.map(|(ending, at)| Event::Ended { ending, at }));
    events
}

fn add_rows<T: Task>(rows: &mut Vec<Row>, game: &GameId, event: &Event<T>) {
    let row = match event {
        Event::Began { round, at } => row!(Began, game, *round, *at),
        Event::Redealt { round, deal } => row!(Redealt, game, *round, to_json(deal)),
        Event::Said { round, number, message } => {
            rows.push(row!(Text, game, *round, *number, message.sent_at, message.text.as_str()));
            let phase = if message.after_click { "after" } else { "before" };
            let (seat, action) = (message.seat.0, message.action_id.as_str());
            let trace = Value::Text(message.trace.as_ref().map(to_json));
            row!(Message, game, *round, *number, seat, action, phase, message.sent_at, trace)
        }
        Event::Responded {
            round,
            response: Response { seat, action_id, choice, made_at, trace },
        } => {
            let trace = Value::Text(trace.as_ref().map(to_json));
            row!(
                Response,
                game,
                *round,
                seat.0,
                action_id.as_str(),
                to_json(choice),
                *made_at,
                trace
            )
        }
        Event::Scored { round, number, score } => {
            let belief = to_json(&score.belief);
            row!(Score, game, *round, *number, score.model.as_str(), belief, score.scored_at)
        }
        Event::Reseated { seat, number, tenure } => {
            let (kind, name) = (tenure.player.kind_name(), tenure.player.name());
            let (round, cause) =
                (tenure.from_round, Value::Text(tenure.cause.as_ref().map(to_name)));
            row!(Tenure, game, seat.0, *number, round, kind, name, tenure.started_at, cause)
        }
        Event::Reported { reporter, action_id, text, at, .. } => {
            row!(Report, game, reporter.as_str(), action_id.as_str(), *at, text.as_str())
        }
        Event::Ended { ending, at } => row!(Ended, game, to_json(ending), *at),
    };
    rows.push(row);
}
