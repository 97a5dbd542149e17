"""`./run train`: from corpora to a model folder."""

import argparse
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from . import continuing, data, export, fitting, options, paper, reader
from .folder import model_name


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog=os.environ.get("DEIXIS_COMMAND", "./run train"),
        description="Trains a model on corpora in any languages, and writes a folder for --model.",
    )
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="published corpora, or exports")
    add("--output", type=Path, required=True, metavar="DIR", help="the model folder to write")
    add("--name", help="starts the model's version (default: the folder's name)")
    add("--from", dest="start", type=Path, metavar="DIR", help="the model folder to start from")
    add("--epochs", type=options.positive, help="default: suits the design and the corpora")
    add("--seed", type=int, default=0, help="default: %(default)s")
    add = parser.add_argument_group("starting from nothing").add_argument
    add("--from-nothing", action="store_true", help="overrules --from; needs large corpora")
    add("--design", choices=["ensemble", "paper"], help="the shipped one, or the paper's speaker")
    add("--members", type=options.positive, help=f"of the ensemble (default: {fitting.MEMBERS})")
    add("--names", type=Path, metavar="FILE", help="a survey of colour names to learn too")
    add("--no-glossary", action="store_true", help="do not also learn Chinese from English rounds")
    arguments = parser.parse_args()
    if arguments.from_nothing:
        arguments.start = None
    for option in ("design", "members", "names", "no_glossary"):
        if arguments.start and getattr(arguments, option):
            parser.error(f"--{option.replace('_', '-')} needs --from-nothing")
    if arguments.names and arguments.design == "paper":
        parser.error("the paper's speaker cannot learn from --names")
    return arguments


def _prepare(arguments: argparse.Namespace) -> data.Corpus:
    if arguments.design == "paper":
        return data.prepare(arguments.files, [], "words")
    if arguments.start:
        return data.prepare(arguments.files, [], "pieces", more=["--from", arguments.start])
    more = ["--partner", *(["--names", arguments.names] if arguments.names else [])]
    return data.prepare(arguments.files, [], "pieces", not arguments.no_glossary, more)


def _train_paper(corpus: data.Corpus, epochs: int | None) -> paper.PaperSpeaker:
    settings = paper.BILINGUAL if len(corpus.languages) > 1 else paper.MONOLINGUAL
    speaker = paper.PaperSpeaker(len(corpus.vocabulary["tokens"]), len(corpus.languages), settings)
    paper.train(speaker, corpus.rounds, settings, epochs or paper.EPOCHS, "speaker")
    return speaker


def main() -> None:
    arguments = _arguments()
    options.set_up_training(arguments.seed)
    corpus = _prepare(arguments)
    start = continuing.Start.read(arguments.start) if arguments.start else None
    # Made now, so that a bad path fails before the wait and not after it.
    output = arguments.output
    output.mkdir(parents=True, exist_ok=True)

    rounds, name = corpus.rounds, model_name(arguments.name, output)
    played = rounds.language[rounds.source == data.PLAYED].bincount().tolist()
    counts = {tag: count for tag, count in zip(corpus.languages, played, strict=False) if count}
    listed = ", ".join(f"{count:,} in {tag}" for tag, count in counts.items())
    print("Rounds:", listed, file=sys.stderr)
    design = arguments.design or "ensemble"
    notes: dict[str, Any] = {"design": design, "seed": arguments.seed, "rounds": counts}

    if design == "paper":
        export.write(_train_paper(corpus, arguments.epochs), corpus, output, name, notes)
    else:
        follower = continuing.restored_reader(start, corpus) if start else reader.train(corpus)
        corpus = replace(corpus, rounds=reader.followed(follower, rounds))
        if start:
            ensemble = continuing.train(start, corpus, arguments.epochs)
            corpus = replace(corpus, games=sorted({*corpus.games, *start.manifest["games"]}))
            notes["from"] = start.manifest["name"]
        else:
            ensemble = fitting.train(corpus, arguments.members or fitting.MEMBERS, arguments.epochs)
            others = list(enumerate(data.SOURCES))[data.TRANSLATED :]
            notes["synthetic"] = {source: rounds.count(kind) for kind, source in others}
        export.write_partner(follower, ensemble, corpus, output, name, notes)
    print(f"Wrote {output}. Serve it with --model, or score it with eval.", file=sys.stderr)


if __name__ == "__main__":
    options.run(main)
