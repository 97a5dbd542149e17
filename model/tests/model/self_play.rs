//! The model for pictures against itself, for a test and for `./run measure pictures`.

use deixis_model::{
    Language, Style, Turn,
    pictures::{Cue, Earlier, Examples, Scene, listen, speak},
    trials::words,
};
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

/// For each of six blocks of `A` to `L`, the mean words and the share that the listener found.
pub fn play(language: &Language, [speaker, listener]: [&Examples; 2], games: u64) -> [[f64; 2]; 6] {
    let (mut blocks, pictures) = ([[0.0; 2]; 6], Vec::from_iter(('A'..='L').map(String::from)));
    let rounds = (games * 12) as f64;
    for game in 0..games {
        let (rng, mut order) = (&mut ChaCha8Rng::seed_from_u64(game), Vec::from_iter(0..12));
        let (language, pictures) = (language.clone(), pictures.clone());
        let mut scene = Scene { language, pictures, turns: Vec::new(), earlier: Vec::new() };
        for [length, found] in &mut blocks {
            order.shuffle(rng);
            for &target in &order {
                let cue = Cue { scene, target, style: Style::Clear, seed: rng.next_u64() };
                let text = speak(&cue, speaker).expect("the examples describe every picture");
                scene = Scene { turns: vec![Turn::speaker(&text)], ..cue.scene };
                let shares = listen(&scene, listener).probabilities;
                let is_right =
                    (0..12).all(|other| other == target || shares[other] < shares[target]);
                *length += words(&text) as f64 / rounds;
                *found += f64::from(is_right) / rounds;
                let (id, turns) =
                    (scene.pictures[target].clone(), std::mem::take(&mut scene.turns));
                scene.earlier.push(Earlier::new(id, turns, Some(is_right)));
            }
        }
    }
    blocks
}
