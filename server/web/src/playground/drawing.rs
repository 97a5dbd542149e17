//! New colours for a condition.

use deixis_model::{Colour, Condition, Context, Thresholds};
use rand::{Rng, seq::SliceRandom};

/// Enough to find company for any colour that can have it.
const MOST_DRAWS: usize = 2000;

/// With the target's place.
pub fn draw(condition: Condition, rng: &mut impl Rng) -> ([Colour; 3], usize) {
    Context::draw(condition, Thresholds::default(), rng)
        .expect("the published thresholds can be met")
        .shuffled(rng)
}

/// Two colours that make the condition with `target`. They take its lightness if the games' has none.
pub fn company(target: Colour, condition: Condition, rng: &mut impl Rng) -> Option<[Colour; 2]> {
    let thresholds = Thresholds::default();
    let mut drawn =
        [Colour::GAME_LIGHTNESS, target.hsl()[2]].into_iter().find_map(|lightness| {
            let all = Vec::from_iter((0..MOST_DRAWS).filter_map(|_| {
                let [hue, saturation, _] = Colour::random(rng).hsl();
                Colour::new(hue, saturation, lightness).ok()
            }));
            let (near, far): (Vec<_>, Vec<_>) =
                all.into_iter().partition(|&other| target.distance(other) < thresholds.near);
            let (firsts, seconds) = match condition {
                Condition::Far => (&far, &far),
                Condition::Split => (&near, &far),
                Condition::Close => (&near, &near),
            };
            let pairs =
                firsts.iter().zip(seconds.iter().rev()).map(|(&first, &second)| [first, second]);
            pairs.into_iter().find(|&distractors| {
                Context { target, distractors }.condition(thresholds) == Some(condition)
            })
        })?;
    drawn.shuffle(rng);
    Some(drawn)
}

#[test]
fn a_kept_colour_gets_company_that_meets_the_condition() {
    use rand::{SeedableRng, rngs::StdRng};
    let rng = &mut StdRng::seed_from_u64(1);
    let odd = ["#123456", "#00ff00", "#808080"].map(|hex| Colour::from_hex(hex).unwrap());
    for target in Vec::from_iter((0..30).map(|_| Colour::random(rng)).chain(odd)) {
        for condition in Condition::ALL {
            let [one, other] = company(target, condition, rng).unwrap();
            let met = [[one, other], [other, one]].map(|distractors| {
                Context { target, distractors }.condition(Thresholds::default())
            });
            assert!(met.contains(&Some(condition)), "{target:?} {condition:?}");
        }
    }
}
