//! Whole studies, with cells for 1 to 8 people, dropouts, exclusions and restarts.

use deixis_engine::{game::Cause, study::Treatment, time::SECOND};
use rand::{RngExt, seq::IndexedRandom};

use super::*;

struct Run {
    lab: Lab,
    luck: ChaCha8Rng,
    inside: Vec<String>,
    arrivals: usize,
    /// How many of the lab's games have been checked.
    checked: usize,
}

impl Run {
    /// With a cell for each of `sizes`, and places for three games in each.
    fn new(sizes: &[usize], settings: &str, seed: u64) -> Self {
        let mut lab = Lab::new(settings);
        let mut study = Study::clone(lab.intake.study());
        let cell = |(number, &size)| Treatment {
            name: format!("{number}"),
            seats: vec![PlayerKind::Person; size],
            ..study.treatments[0].clone()
        };
        study.treatments = sizes.iter().enumerate().map(cell).collect();
        study.quota = 3 * sizes.iter().sum::<usize>();
        lab.restart(study.into());
        lab.rng = ChaCha8Rng::seed_from_u64(seed);
        Self {
            lab,
            luck: ChaCha8Rng::seed_from_u64(!seed),
            inside: Vec::new(),
            arrivals: 0,
            checked: 0,
        }
    }

    /// False if the study is full.
    fn recruit(&mut self) -> bool {
        self.arrivals += 1;
        let name = self.arrivals.to_string();
        self.lab.arrive(&name);
        let is_in = self.lab.is_at_consent(&name);
        self.inside.extend(is_in.then_some(name));
        is_in
    }

    /// Somebody does what they should or, with a chance of `risk`, leaves. False if nobody can.
    fn go_on(&mut self, risk: f64) -> bool {
        let lab = &mut self.lab;
        self.inside.retain(|name| !matches!(lab.stage(name), Some(Stage::Ended(_))));
        let can_act = |name: &&String| lab.stage(name).is_none() || lab.right_step(name).is_some();
        let able: Vec<_> = self.inside.iter().filter(can_act).collect();
        let Some(name) = able.choose(&mut self.luck) else { return false };
        let leaves = self.luck.random_bool(risk);
        if let Showing::Game(game, own) = lab.shown[*name].clone() {
            let people = lab.games.iter().find(|one| one.id == game).unwrap().people.clone();
            for id in people {
                let lost =
                    if id == own { SeatEnding::Lost(Cause::Left) } else { SeatEnding::PartnerLost };
                lab.game_ends(&id, if leaves { lost } else { SeatEnding::Finished }, 1, 1);
            }
        } else if !leaves || lab.step(name, Step::Leave).is_err() {
            lab.go_on(name);
        }
        true
    }

    /// By the database's account, each cell's size and its games among the first `so_far`.
    fn counts(&self, so_far: usize) -> Vec<(usize, usize)> {
        let counts = |game: &&StoredGame| {
            matches!(self.lab.standing(game), Standing::InPlay | Standing::Finished)
        };
        let games = self.lab.games[..so_far].iter().filter(counts);
        let count = |cell: &Treatment| games.clone().filter(|game| game.cell == cell.name).count();
        self.lab.intake.study().treatments.iter().map(|cell| (cell.people(), count(cell))).collect()
    }

    fn check(&mut self) {
        let Lab { games, saved, intake, .. } = &self.lab;
        let counted = self.counts(games.len()).into_iter().enumerate();
        counted
            .for_each(|(cell, (_, games))| assert_eq!(intake.games_in(&cell.to_string()), games));
        assert_eq!(intake.completed(), self.lab.completions().completed);
        for (number, game) in games.iter().enumerate().skip(self.checked) {
            let earlier = |id| games[..number].iter().find(|other| other.people.contains(id));
            assert!(game.people.iter().filter_map(earlier).all(|other| other.cell == game.cell));
            assert!(
                !game.unmatched
                    && game
                        .people
                        .iter()
                        .all(|id| saved[id].treatment.as_ref() == Some(&game.cell))
            );
        }
        self.checked = games.len();
    }

    fn mishap(&mut self) {
        match self.luck.random_range(0..40) {
            0 => {
                self.lab.restart(self.lab.intake.study().clone());
                self.inside.iter().for_each(|name| self.lab.arrive(name));
            }
            1 if !self.lab.games.is_empty() => {
                let game = self.luck.random_range(0..self.lab.games.len());
                self.lab.exclude(game, !self.lab.games[game].excluded);
            }
            _ => self.lab.wait(SECOND / 100),
        }
    }

    /// Recruits for as long as the study takes people. Nobody may be left waiting then.
    fn fill(&mut self) {
        while self.go_on(0.0) || self.recruit() {
            self.check();
        }
        assert_eq!(self.inside, [""; 0], "they are stranded");
        let study = self.lab.intake.study();
        assert!(self.lab.intake.completed() >= study.quota && self.lab.intake.is_empty());
    }
}

const DESIGNS: [&[usize]; 5] =
    [&[2, 2, 2, 2], &[1, 2], &[1, 1, 1, 2, 2], &[3, 3], &[1, 2, 2, 4, 8]];

#[test]
fn with_no_game_lost_counts_never_differ_by_more_than_one() {
    for (seed, sizes) in (0..20).zip(DESIGNS.iter().cycle()) {
        let mut run = Run::new(sizes, "", seed);
        while (run.luck.random_bool(0.2) && run.recruit()) || run.go_on(0.0) || run.recruit() {
            let counts = run.counts(run.lab.games.len());
            for &(size, games) in &counts {
                assert!(counts.iter().all(|&(of, other)| of != size || games <= other + 1));
            }
        }
        run.fill();
        let counts = run.counts(run.lab.games.len());
        assert!(counts.iter().all(|&(_, games)| games == 3), "seed {seed}: {counts:?}");
    }
}

#[test]
fn among_dropouts_each_game_goes_to_a_cell_that_is_furthest_behind() {
    let mut lost = 0;
    for (seed, sizes) in (0..20).zip(DESIGNS.iter().cycle()) {
        let mut run = Run::new(sizes, "", seed);
        for _ in 0..600 {
            _ = run.luck.random_bool(0.2) && run.recruit();
            let (played, counts) = (run.lab.games.len(), run.counts(run.lab.games.len()));
            run.go_on(0.08);
            if let Some(game) = run.lab.games.get(played) {
                let (size, games) = counts[game.cell.parse::<usize>().unwrap()];
                assert!(
                    counts.iter().all(|&(of, other)| of != size || games <= other),
                    "seed {seed}"
                );
            }
            run.mishap();
            run.check();
        }
        run.fill();
        lost +=
            run.lab.games.iter().filter(|game| run.lab.standing(game) == Standing::Lost).count();
    }
    assert!(lost > 10, "{lost}");
}

#[test]
fn the_requeued_keep_their_cells_and_nobody_is_stranded() {
    let mut requeued = 0;
    for (seed, sizes) in (0..20).zip(DESIGNS.iter().cycle()) {
        let mut run = Run::new(sizes, "limits.when_partner_lost = 'requeue'", seed);
        for _ in 0..600 {
            _ = run.luck.random_bool(0.2) && run.recruit();
            run.go_on(0.08);
            run.mishap();
            run.check();
        }
        run.fill();
        requeued += run.lab.saved.values().filter(|one| one.summaries.len() > 1).count();
    }
    assert!(requeued > 20, "{requeued}");
}
