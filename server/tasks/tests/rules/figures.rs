use deixis_tasks::pictures::{figure, figures};
use sha2::{Digest, Sha256};

type Tan = Vec<(f64, f64)>;

fn tans(digest: &str) -> Vec<Tan> {
    let path = figure(digest).unwrap().split_once(" d=\"M").unwrap().1.split_once("Z\"").unwrap().0;
    let corner = |corner: &str| {
        corner.split_once(',').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).unwrap()
    };
    path.split("ZM").map(|tan| tan.split(' ').map(corner).collect()).collect()
}

fn sides(tan: &Tan) -> impl Iterator<Item = ((f64, f64), (f64, f64))> {
    let next = tan.iter().cycle().skip(1);
    tan.iter().zip(next).map(|(&(x, y), &(to_x, to_y))| ((x, y), (to_x - x, to_y - y)))
}

/// The widest strip that lies between two tans along one of their sides. Below 0, they overlap.
fn gap(one: &Tan, other: &Tan) -> f64 {
    let beyond = |tan, other: &Tan| {
        let strips = sides(tan).map(|((x, y), (dx, dy))| {
            let out = other.iter().map(|(px, py)| ((py - y) * dx - (px - x) * dy) / dx.hypot(dy));
            out.fold(f64::MAX, f64::min)
        });
        strips.fold(f64::MIN, f64::max)
    };
    beyond(one, other).max(beyond(other, one))
}

#[test]
fn each_figure_is_the_seven_tans_in_one_piece() {
    for (id, digest) in figures() {
        let tans = tans(digest);
        let area = |tan| sides(tan).map(|((x, y), (dx, dy))| y * dx - x * dy).sum::<f64>() / 2.0;
        let sizes =
            Vec::from_iter(tans.iter().map(|tan| (tan.len(), (area(tan) / 5000.0).round())));
        assert_eq!(sizes, [(3, 4.), (3, 4.), (3, 2.), (3, 1.), (3, 1.), (4, 2.), (4, 2.)], "{id}");
        let (mut joined, mut rest) = (vec![&tans[0]], Vec::from_iter(&tans[1..]));
        while let Some(next) = rest.iter().position(|a| joined.iter().any(|b| gap(a, b) < 1.5)) {
            let next = rest.remove(next);
            assert!(joined.iter().all(|tan| gap(tan, next) > -1.5), "{id} overlaps itself");
            joined.push(next);
        }
        assert!(rest.is_empty(), "{id} falls apart");
    }
}

#[test]
fn the_figures_never_change() {
    let letters = || ('A'..='X').map(String::from);
    let ids = letters().chain(letters().map(|letter| format!("A{letter}")));
    let digests = String::from_iter(ids.map(|id| figures()[&id].as_str()));
    assert_eq!(
        hex::encode(Sha256::digest(digests)),
        "8213a04da45b4e536febaac13371d43df4ffba53f819c47bcb91fcc7081b3fc5",
        "stored games name them by digest"
    );
}
