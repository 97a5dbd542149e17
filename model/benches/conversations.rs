//! `./run measure conversations`: how the model does on wordings that training has not drawn on.

mod support;
#[path = "../tests/model/unseen.rs"]
mod unseen;

fn main() -> support::Outcome {
    println!("| Language | Kind | Right, % |\n|---|---|---|");
    for ((language, kind), share) in unseen::shares(&mut support::model()?) {
        println!("| {language} | {kind} | {:.1} |", 100.0 * share);
    }
    Ok(())
}
