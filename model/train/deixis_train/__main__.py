"""`./run train`: from corpora to a model folder."""

import argparse
import sys
from pathlib import Path

from . import data, export, fitting, options, paper
from .folder import model_name
from .player import Player


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./run train",
        description="Trains a model on corpora in any languages, and writes a folder for --model.",
    )
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="published corpora, or exports")
    add("--output", type=Path, required=True, metavar="DIR", help="the model folder to write")
    add("--name", help="starts the model's version (default: the folder's name)")
    add(
        "--design",
        choices=["ensemble", "paper"],
        default="ensemble",
        help="the shipped design (default), or the paper's speaker",
    )
    add(
        "--members",
        type=options.positive,
        default=fitting.MEMBERS,
        help="the size of the ensemble (default: %(default)s)",
    )
    add("--epochs", type=options.positive, help="default: suits the design and the corpora")
    add("--no-glossary", action="store_true", help="do not also learn Chinese from English rounds")
    add("--seed", type=int, default=0, help="default: %(default)s")
    return parser.parse_args()


def _train_paper(corpus: data.Corpus, epochs: int | None) -> Player:
    settings = paper.BILINGUAL if len(corpus.languages) > 1 else paper.MONOLINGUAL
    speaker = paper.PaperSpeaker(len(corpus.vocabulary["tokens"]), len(corpus.languages), settings)
    paper.train(speaker, corpus.rounds, settings, epochs or paper.EPOCHS, "speaker")
    return speaker


def main() -> None:
    arguments = _arguments()
    options.set_up_training(arguments.seed)
    is_paper = arguments.design == "paper"
    translate = not (is_paper or arguments.no_glossary)
    corpus = data.prepare(arguments.files, [], "words" if is_paper else "pieces", translate)
    # Made now, so that a bad path fails before the wait and not after it.
    arguments.output.mkdir(parents=True, exist_ok=True)

    played = corpus.rounds.language[~corpus.rounds.translated].bincount().tolist()
    counts = dict(zip(corpus.languages, played, strict=True))
    print(
        "Rounds:",
        ", ".join(f"{count:,} in {tag}" for tag, count in counts.items()),
        file=sys.stderr,
    )
    if is_paper:
        player = _train_paper(corpus, arguments.epochs)
    else:
        player = fitting.train(corpus, arguments.members, arguments.epochs)

    name = model_name(arguments.name, arguments.output)
    notes = {"design": arguments.design, "seed": arguments.seed, "rounds": counts}
    export.write(player, corpus, arguments.output, name, notes)
    print(
        f"Wrote {arguments.output}. Serve it with --model, or score it with eval.", file=sys.stderr
    )


if __name__ == "__main__":
    options.run(main)
