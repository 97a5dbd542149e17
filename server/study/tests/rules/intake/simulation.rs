//! Ten thousand unreliable people, watched from outside: each keeps their own account of what they did.

use deixis_engine::{game::Seat, player::Player, time::SECOND};
use deixis_tasks::reference::{Record, SEATS};
use rand::RngExt;

use super::{play::play, *};

const ARRIVALS: usize = 10_000;
const TICK: Time = 5 * SECOND;
const STUDY: &str = "
quota = 1000000
treatment = [{ name = 'people' }, { name = 'model', listener = 'model' }]
limits = { waiting_seconds = 20, ready_seconds = 15, step_minutes = 2, when_partner_lost = 'requeue' }
";

#[derive(Default)]
struct Person {
    identity: String,
    browser: String,
    /// Takes every step and every turn, though their line may fail for a moment.
    steady: bool,
    online: bool,
    gone: bool,
    playing: bool,
    ending: Option<Exit>,
    waited: Time,
    /// Rounds played and won, and whether the game was finished.
    games: Vec<(i64, i64, bool)>,
    /// The partner who quit their last game, if that was the only game of both.
    quit_by: Option<String>,
}

impl Person {
    /// In cents, worked out from the study's terms without the product's help.
    fn owed(&self, exit: Exit) -> i64 {
        let unfinished: i64 = self.games.iter().filter(|game| !game.2).map(|game| game.0).sum();
        let least = if matches!(exit, Exit::PartnerLeft | Exit::NeverMatched) { 50 } else { 0 };
        let base = if exit == Exit::Completed { 200 } else { 0 };
        base + (4 * unfinished).max(least)
            + self.games.iter().map(|game| game.1).sum::<i64>()
            + self.waited / TICK
    }

    fn fidget(&mut self, lab: &mut Lab, luck: &mut ChaCha8Rng) {
        let now = lab.now;
        let roll = luck.random_range(0..200);
        let roll = match (self.steady, self.online, roll) {
            (false, ..) => roll,
            (true, true, 1..=20) if now % (5 * TICK) == 0 => roll,
            (true, false, _) => 0,
            (true, true, _) => 199,
        };
        let step = match (self.online, roll) {
            (false, 0..100) if !self.gone => {
                self.online = true;
                return lab.come(&self.browser, &self.identity);
            }
            (false, _) => return,
            (true, roll @ 0..10) => {
                (self.online, self.gone) = (false, roll == 0);
                return lab.intake.depart(&self.browser, now);
            }
            // A refresh, or a second tab.
            (true, roll @ 10..20) => {
                if roll < 15 {
                    lab.intake.depart(&self.browser, now);
                }
                return lab.come(&self.browser, &self.identity);
            }
            (true, 20) => {
                let Showing::Stage { recovery_code: Some(code), .. } =
                    lab.intake.showing(&self.browser)
                else {
                    return;
                };
                let older = self.browser.clone();
                self.browser += "+";
                lab.come(&self.browser, &self.identity);
                lab.take_step(&self.browser, Step::Recover { code }).unwrap();
                return lab.intake.depart(&older, now);
            }
            (true, 21) => Some(Step::Leave),
            (true, 22) => Some(Step::Decline),
            (true, 23..35) => {
                Some(Step::Quiz { attempt: luck.random_range(1..3), choices: vec![1; 6] })
            }
            (true, 35..90) => None,
            (true, _) => lab.right_step(&self.browser),
        };
        if let Some(step) = step {
            _ = lab.take_step(&self.browser, step);
        }
    }
}

impl Lab {
    /// Ends a game, and rules at once on any report, against whoever quit.
    fn finish(
        &mut self,
        record: &Record,
        quitter: Option<Seat>,
        about: &mut BTreeMap<String, Person>,
    ) {
        let person_in = |seat| match record.holder(seat) {
            Player::Person(id) => {
                Some((id.clone(), self.intake.participants()[id].identity.clone()))
            }
            _ => None,
        };
        let (people, quit_by) = (SEATS.map(person_in), quitter.and_then(person_in));
        let quit_by =
            quit_by.map(|(_, identity)| identity).filter(|one| about[one].games.is_empty());
        let answered = record.rounds.iter().filter(|round| round.is_over());
        let (rounds, won) =
            (answered.clone().count(), answered.filter(|round| round.is_won()).count());
        for (seat, (id, identity)) in SEATS.into_iter().zip(people.into_iter().flatten()) {
            let person = about.get_mut(&identity).unwrap();
            person.games.push((rounds as i64, won as i64, rounds == 50));
            (person.playing, person.quit_by) = (false, quit_by.clone());
            self.intake.played(&id, record.summary(&id).unwrap().0, Vec::new(), self.now);
            self.intake.rule(
                &id,
                if quitter == Some(seat) { Ruling::AtFault } else { Ruling::InTheRight },
            );
        }
        self.settle();
    }
}

#[test]
fn everybody_gets_one_ending_one_game_at_a_time_and_fair_pay() {
    let (mut lab, mut luck) = (Lab::new(STUDY), ChaCha8Rng::seed_from_u64(2));
    let (mut about, mut done) = (BTreeMap::<String, Person>::new(), Vec::new());
    let (mut games, mut arrived) = (Vec::<(Time, Record, Option<Seat>)>::new(), 0);

    while arrived < ARRIVALS || !about.is_empty() {
        let burst: usize = match luck.random_range(0..400) {
            0 => 90,
            1..100 => 1,
            _ => 0,
        };
        for _ in 0..burst.min(ARRIVALS - arrived) {
            let name = arrived.to_string();
            lab.come(&name, &name);
            about.insert(
                name.clone(),
                Person {
                    identity: name.clone(),
                    browser: name,
                    steady: luck.random(),
                    online: true,
                    ..Person::default()
                },
            );
            arrived += 1;
        }
        // Now and then the server is too busy to start games.
        lab.allowance.games = luck.random_range(0..20);
        lab.settle();
        about.values_mut().for_each(|person| person.fidget(&mut lab, &mut luck));
        let now = lab.now;
        for (_, record, quitter) in games.extract_if(.., |(end, ..)| *end <= now) {
            lab.finish(&record, quitter, &mut about);
        }
        lab.settle();
        for Match { game, people, .. } in std::mem::take(&mut lab.matches) {
            for participant in people.iter().map(|id| &lab.intake.participants()[id]) {
                let person =
                    about.get_mut(&participant.identity).expect("nobody plays after their ending");
                assert!(
                    !std::mem::replace(&mut person.playing, true),
                    "{} is in two games",
                    person.identity
                );
                assert_eq!(participant.treatment.as_deref() == Some("people"), people.len() == 2);
            }
            let fickle =
                people.iter().position(|id| !about[&lab.intake.participants()[id].identity].steady);
            let quitter = fickle.filter(|_| luck.random_bool(0.6)).map(Seat);
            let mut players: Vec<_> = people.into_iter().map(Player::Person).collect();
            players.resize(2, Player::Model("m".into()));
            games.push((
                lab.now + TICK * luck.random_range(1..10),
                play(game, players, quitter, &mut luck),
                quitter,
            ));
        }
        let finished = about.extract_if(.., |_, person| match lab.shown[&person.browser].clone() {
            Showing::Stage { stage: Stage::Ended(farewell), .. } => {
                assert!(farewell.link.is_some() && !person.playing);
                person.ending = Some(farewell.exit);
                true
            }
            Showing::Stage {
                stage: Stage::Waiting { missed_call: false, .. } | Stage::Called { .. },
                ..
            } => {
                person.waited += if person.online { TICK } else { 0 };
                false
            }
            // Gone before consenting, and forgotten.
            _ => person.gone && lab.intake.showing(&person.browser) == Showing::Nothing,
        });
        done.extend(finished.map(|(_, person)| person));
        lab.now += TICK;
    }

    assert_eq!(done.len(), ARRIVALS);
    assert!(lab.intake.is_empty());
    let stored: HashMap<_, _> = lab
        .saved
        .values()
        .map(|participant| (&participant.identity, &participant.progress))
        .collect();
    assert_eq!(stored.len(), lab.saved.len(), "nobody enrolled twice");
    for person in &done {
        match stored.get(&person.identity) {
            Some(Progress::Ended { exit, pay, .. }) => {
                assert_eq!(
                    (Some(*exit), (pay.base + pay.bonus).0),
                    (person.ending, person.owed(*exit)),
                    "{}",
                    person.identity
                )
            }
            other => assert!(
                other.is_none()
                    && matches!(person.ending, None | Some(Exit::NoConsent | Exit::TimedOut))
            ),
        }
    }
    let by_identity: HashMap<_, _> = done.iter().map(|person| (&person.identity, person)).collect();
    let mut compared = 0;
    for person in done.iter().filter(|person| person.steady) {
        let exit = person.ending.unwrap();
        let is_blameless = matches!(exit, Exit::Completed | Exit::PartnerLeft | Exit::NeverMatched);
        assert!(is_blameless, "{} stayed, and ended as {exit:?}", person.identity);
        // Waiting is left out, since each is paid for their own.
        let earned = |one: &Person| one.owed(one.ending.unwrap()) - one.waited / TICK;
        if let Some(quitter) = person.quit_by.as_ref().map(|identity| by_identity[identity]) {
            assert!(earned(person) >= earned(quitter), "{} earned less", person.identity);
            compared += 1;
        }
    }
    assert!(compared > 50, "{compared}");
    let seen: BTreeSet<_> = done.iter().filter_map(|person| person.ending).collect();
    let expected = [
        Exit::Completed,
        Exit::PartnerLeft,
        Exit::NeverMatched,
        Exit::LeftEarly,
        Exit::TimedOut,
        Exit::Reported,
        Exit::FailedQuiz,
        Exit::NoConsent,
    ];
    assert_eq!(seen, expected.into());
}
