//! Ten thousand unreliable people and an unreliable server, watched from outside.

use deixis_engine::{
    game::{Played, Seat},
    player::Player,
    time::MINUTE,
};
use deixis_tasks::{reference::Record, study_file::Seating};
use rand::RngExt;

use super::{
    person::{Person, TICK, Work},
    play::{Account, play},
    *,
};

const ARRIVALS: usize = 10_000;
const PAIRS: &str = "
game.seed = 1
treatment = [{ name = 'people' }, { name = 'model', listener = 'model' }]
limits.waiting_seconds = 20
limits.when_partner_lost = 'requeue'
";
const FIGURES: &str = "
task = 'reference'
game = { set = 3, blocks = 2, roles = 'swap' }
limits.waiting_seconds = 60
";
const SIZES: &str = "
limits.when_partner_lost = 'requeue'
factor.size.two = {}
factor.size.four = { game.listeners = 3, game.least_size = 3 }
factor.size.six = { game.listeners = 5, game.least_size = 2, game.roles = 'fixed' }
";
const LIMITS: &str = "
quota = 1000000
limits.ready_seconds = 15
limits.step_minutes = 2
limits.idle_seconds = 60
";

/// The end of one person's part in a game.
struct Parting {
    at: Time,
    id: Pseudonym,
    played: Played,
    account: Account,
    is_quitter: bool,
    quit_by: Option<String>,
}

struct Crowd {
    lab: Lab,
    luck: ChaCha8Rng,
    /// By identity.
    about: BTreeMap<String, Person>,
    done: Vec<Person>,
    partings: Vec<Parting>,
    restarts: usize,
    /// By their number of seats, the games that were played to their last round.
    finished: BTreeMap<usize, usize>,
    /// How many left a game that went on without them.
    outlived: usize,
}

impl Crowd {
    fn through(study: &str, work: Work) -> Self {
        let mut crowd = Self {
            lab: Lab::new(&format!("{LIMITS}{study}")),
            luck: ChaCha8Rng::seed_from_u64(2),
            about: BTreeMap::new(),
            done: Vec::new(),
            partings: Vec::new(),
            restarts: 0,
            finished: BTreeMap::new(),
            outlived: 0,
        };
        while crowd.done.len() < ARRIVALS {
            crowd.tick();
        }
        crowd.check(work);
        crowd
    }

    fn tick(&mut self) {
        self.let_in();
        // Now and then the server is too busy to start games.
        self.lab.allowance.games = self.luck.random_range(0..20);
        self.lab.settle();
        if self.luck.random_ratio(1, 300) {
            self.restart();
        }
        self.about.values_mut().for_each(|person| person.fidget(&mut self.lab, &mut self.luck));
        self.part();
        self.lab.settle();
        std::mem::take(&mut self.lab.matches).into_iter().for_each(|one| self.host(one));
        self.see_off();
        self.lab.now += TICK;
    }

    fn let_in(&mut self) {
        let burst = match self.luck.random_range(0..400) {
            0 => 90,
            1..100 => 1,
            _ => 0,
        };
        let arrived = self.about.len() + self.done.len();
        for name in (arrived..ARRIVALS).take(burst).map(|number| number.to_string()) {
            self.lab.come(&name, &name);
            let (identity, browser, steady) = (name.clone(), name.clone(), self.luck.random());
            let person = Person { identity, browser, steady, online: true, ..Person::default() };
            self.about.insert(name, person);
        }
    }

    fn restart(&mut self) {
        for person in self.about.values_mut() {
            person.outages += Time::from(person.is_paid_to_wait(&self.lab));
        }
        self.lab.now += 5 * MINUTE;
        self.lab.restart(self.lab.intake.study().clone());
        for person in self.about.values().filter(|person| person.online) {
            self.lab.come(&person.browser, &person.identity);
        }
        self.lab.settle();
        self.restarts += 1;
    }

    fn deal(&mut self, one: Match) -> Record {
        let (intake, luck) = (&self.lab.intake, &mut self.luck);
        let (study, cell) = (intake.study(), intake.treatment(&one.people[0]));
        assert!(!one.is_unmatched(cell));
        let seating = Seating {
            players: one.players(cell, "m", luck),
            id: one.game,
            language: study.language.clone(),
            now: self.lab.now,
            seed: luck.random(),
            in_group: one.in_group,
        };
        let AnyDesign::Reference(design) = &study.task else { unreachable!() };
        design.deal(seating, cell, &mut Default::default())
    }

    fn host(&mut self, one: Match) {
        let (people, record) = (one.people.clone(), self.deal(one));
        let seated = Vec::from_iter(people.into_iter().map(|id| {
            let identity = self.lab.intake.participants()[&id].identity.clone();
            let person = self.about.get_mut(&identity).expect("nobody plays after their ending");
            assert!(!std::mem::replace(&mut person.playing, true), "{identity} is in two games");
            let quits = !person.steady && (person.gone || self.luck.random_bool(0.4));
            (record.seat_of(&Player::Person(id.clone())).unwrap(), id, identity, quits)
        }));
        let quitting = Vec::from_iter(seated.iter().filter(|(.., quits)| *quits));
        let quit_by = match quitting[..] {
            [(_, _, identity, _)] if self.about[identity].games.is_empty() => Some(identity),
            _ => None,
        };
        let quitters: Vec<Seat> = quitting.iter().map(|(seat, ..)| *seat).collect();
        let (record, accounts) = play(record, &quitters, &mut self.luck);
        let is_finished = record.rounds.last().unwrap().is_over();
        *self.finished.entry(accounts.len()).or_default() += usize::from(is_finished);
        let length = self.luck.random_range(1..10);
        for (seat, id, _, is_quitter) in &seated {
            let played = record.summary(id).unwrap();
            self.outlived += usize::from(played.0.plays_on);
            let stay = if played.0.plays_on { self.luck.random_range(1..=length) } else { length };
            self.partings.push(Parting {
                at: self.lab.now + TICK * stay,
                id: id.clone(),
                played,
                account: accounts[seat.0],
                is_quitter: *is_quitter,
                quit_by: quit_by.cloned(),
            });
        }
    }

    /// Any report is ruled on at once, against whoever quit.
    fn part(&mut self) {
        let (intake, now) = (&mut self.lab.intake, self.lab.now);
        for parting in self.partings.extract_if(.., |parting| parting.at <= now) {
            let Parting { id, played: (summary, flags), .. } = parting;
            let person = self.about.get_mut(&intake.participants()[&id].identity).unwrap();
            person.games.push(parting.account);
            (person.playing, person.quit_by) = (false, parting.quit_by);
            intake.played(&id, summary, flags, now);
            intake.rule(&id, if parting.is_quitter { Ruling::AtFault } else { Ruling::InTheRight });
        }
    }

    fn see_off(&mut self) {
        let lab = &self.lab;
        let finished = self.about.extract_if(.., |_, person| {
            person.waited += if person.is_paid_to_wait(lab) { TICK } else { 0 };
            if let Some(Stage::Ended(farewell)) = lab.stage(&person.browser) {
                assert!(farewell.link.is_some() && !person.playing);
                person.ending = Some(farewell.exit);
            }
            // Or gone before consenting, and forgotten.
            person.ending.is_some()
                || (person.gone && lab.intake.showing(&person.browser) == Showing::Nothing)
        });
        self.done.extend(finished.map(|(_, person)| person));
    }

    /// Everybody has one ending and the right pay, and nobody who stayed is blamed.
    fn check(&self, work: Work) {
        assert!(self.lab.intake.is_empty() && self.restarts > 20);
        let stored = self.lab.saved.values().map(|one| (&one.identity, one.ending()));
        let stored: HashMap<_, _> = stored.collect();
        assert_eq!(stored.len(), self.lab.saved.len(), "nobody enrolled twice");
        for person @ Person { identity, ending, .. } in &self.done {
            use Exit::{Completed, NeverMatched, NoConsent, PartnerLeft, TimedOut};
            let is_blameless = matches!(ending, Some(Completed | PartnerLeft | NeverMatched));
            assert!(is_blameless || !person.steady, "{identity} stayed, and ended as {ending:?}");
            let Some(stored) = stored.get(identity) else {
                assert!(matches!(ending, None | Some(NoConsent | TimedOut)));
                continue;
            };
            let (exit, _, pay) = stored.expect("everybody has an ending");
            assert_eq!(Some(exit), *ending, "{identity}");
            let (paid, owed) = ((pay.base + pay.bonus).0, person.owed(work));
            assert!(owed.contains(&paid), "{identity} got {paid} for {exit:?}, not {owed:?}");
        }
        let seen: BTreeSet<_> = self.done.iter().filter_map(|person| person.ending).collect();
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
}

#[test]
fn in_pairs_nobody_earns_less_than_the_partner_who_quit() {
    let work = Work { rounds: 50, games: 1 };
    let done = Crowd::through(PAIRS, work).done;
    let by_identity: HashMap<_, _> = done.iter().map(|person| (&person.identity, person)).collect();
    let steady = done.iter().filter(|person| person.steady);
    let deserted = Vec::from_iter(steady.filter_map(|one| Some((one, one.quit_by.as_ref()?))));
    assert!(deserted.len() > 50, "{}", deserted.len());
    for (person, quitter) in deserted {
        assert!(person.earned(work) >= by_identity[quitter].earned(work), "{}", person.identity);
    }
}

#[test]
fn groups_of_every_size_fill_and_outlive_those_who_leave() {
    let crowd = Crowd::through(&format!("{FIGURES}{SIZES}"), Work { rounds: 6, games: 1 });
    assert_eq!(Vec::from_iter(crowd.finished.keys().copied()), [2, 4, 6]);
    assert!(crowd.finished.values().all(|&games| games > 200), "{:?}", crowd.finished);
    assert!(crowd.outlived > 200, "{}", crowd.outlived);
}

#[test]
fn a_round_robin_is_finished_by_those_who_stay() {
    let work = Work { rounds: 18, games: 3 };
    let crowd = Crowd::through(&format!("{FIGURES}partners.group = 4"), work);
    let completed = crowd.done.iter().filter(|person| person.ending == Some(Exit::Completed));
    let mut by_games = BTreeMap::<_, usize>::new();
    completed.for_each(|person| *by_games.entry(person.games.len()).or_default() += 1);
    assert_eq!(Vec::from_iter(by_games.keys().copied()), [1, 2, 3]);
    assert!(by_games[&2] > 200 && by_games[&3] > 200, "{by_games:?}");
}
