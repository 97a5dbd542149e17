//! A short check of colour vision and of the display: in each trial, one patch of six is odd.
//!
//! Along a confusion line, colours differ in the response of one kind of cone only, so somebody who
//! lacks that cone sees no difference. Brightness varies among the patches, so it gives no clue.

use deixis_engine::study::CheckScore;
use palette::{LinSrgb, Srgb};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

/// Linear sRGB to long, medium and short cone responses, and back (Viénot, Brettel and Mollon, 1999).
const TO_CONES: [[f64; 3]; 3] =
    [[17.8824, 43.5161, 4.11935], [3.45565, 27.1554, 3.86714], [0.0299566, 0.184309, 1.46709]];
const FROM_CONES: [[f64; 3]; 3] = [
    [0.0809444, -0.1305044, 0.1167211],
    [-0.0102485, 0.0540193, -0.1136147],
    [-0.0003653, -0.0041216, 0.6935114],
];
const BRIGHTNESSES: [f64; 6] = [0.17, 0.19, 0.21, 0.23, 0.26, 0.29];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Probe {
    /// A cone's index, and the factor by which its response differs.
    Cone(usize, f64),
    /// Two greys that a screen which crushes shadows or highlights shows alike.
    Display(u8, u8),
}

const PROBES: [Probe; 8] = [
    Probe::Cone(0, 1.13),
    Probe::Cone(0, 1.07),
    Probe::Cone(1, 1.13),
    Probe::Cone(1, 1.08),
    Probe::Cone(2, 1.8),
    Probe::Cone(2, 1.45),
    Probe::Display(32, 48),
    Probe::Display(250, 236),
];

/// Trials passed, out of two for each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct VisionScore {
    pub protan: u8,
    pub deutan: u8,
    pub tritan: u8,
    pub display: u8,
}

impl From<VisionScore> for CheckScore {
    fn from(VisionScore { protan, deutan, tritan, display }: VisionScore) -> Self {
        let scores =
            [("protan", protan), ("deutan", deutan), ("tritan", tritan), ("display", display)];
        scores.map(|(name, passed)| (name.into(), passed)).into()
    }
}

struct Trial {
    probe: Probe,
    patches: Vec<[u8; 3]>,
    odd: usize,
}

pub struct VisionCheck(Vec<Trial>);

impl VisionCheck {
    pub fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut probes = PROBES;
        probes.shuffle(&mut rng);
        let trial = |probe| {
            let odd = rng.random_range(0..BRIGHTNESSES.len());
            let mut brightnesses = BRIGHTNESSES;
            brightnesses.shuffle(&mut rng);
            let patch = |(index, brightness)| match probe {
                Probe::Cone(cone, factor) => {
                    tinted(brightness, cone, if index == odd { factor } else { 1.0 })
                }
                Probe::Display(usual, other) => [if index == odd { other } else { usual }; 3],
            };
            Trial { probe, patches: brightnesses.into_iter().enumerate().map(patch).collect(), odd }
        };
        Self(probes.map(trial).into())
    }

    pub fn trials(&self) -> Vec<Vec<[u8; 3]>> {
        self.0.iter().map(|trial| trial.patches.clone()).collect()
    }

    /// `None` unless there is one choice for each trial.
    pub fn score(&self, choices: &[usize]) -> Option<VisionScore> {
        let mut score = VisionScore::default();
        for (trial, _) in self.0.iter().zip(choices).filter(|(trial, choice)| trial.odd == **choice)
        {
            *match trial.probe {
                Probe::Cone(0, _) => &mut score.protan,
                Probe::Cone(1, _) => &mut score.deutan,
                Probe::Cone(..) => &mut score.tritan,
                Probe::Display(..) => &mut score.display,
            } += 1;
        }
        (choices.len() == self.0.len()).then_some(score)
    }
}

/// A grey with one cone's response scaled.
fn tinted(brightness: f64, cone: usize, factor: f64) -> [u8; 3] {
    let mut cones = transform(TO_CONES, [brightness; 3]);
    cones[cone] *= factor;
    Srgb::<u8>::from_linear(LinSrgb::from(transform(FROM_CONES, cones))).into()
}

fn transform(matrix: [[f64; 3]; 3], vector: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(weight, value)| weight * value).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How far the ratio of two cones' responses is from a grey's.
    fn contrast(patch: [u8; 3], [first, second]: [usize; 2]) -> f64 {
        let cones = transform(TO_CONES, Srgb::from(patch).into_linear::<f64>().into());
        let grey = transform(TO_CONES, [1.0; 3]);
        (cones[first] / cones[second] * grey[second] / grey[first] - 1.0).abs()
    }

    #[test]
    fn the_odd_patch_shows_only_to_the_cone_under_test() {
        for trial in (0..50).flat_map(|seed| VisionCheck::new(seed).0) {
            let Probe::Cone(cone, _) = trial.probe else { continue };
            let others = [(cone + 1) % 3, (cone + 2) % 3];
            assert!(contrast(trial.patches[trial.odd], others) < 0.015, "{:?}", trial.probe);
            assert!(
                contrast(trial.patches[trial.odd], [cone, others[0]]) > 0.05,
                "{:?}",
                trial.probe
            );
        }
    }

    #[test]
    fn each_axis_is_scored_apart() {
        let check = VisionCheck::new(3);
        let deutan =
            |trial: &Trial| trial.odd + usize::from(matches!(trial.probe, Probe::Cone(1, _)));
        let choices: Vec<_> = check.0.iter().map(deutan).collect();
        assert_eq!(
            check.score(&choices),
            Some(VisionScore { protan: 2, deutan: 0, tritan: 2, display: 2 })
        );
        assert_eq!(check.score(&choices[1..]), None);
    }
}
