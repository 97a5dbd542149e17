"""`./run train pronouns`: from raw parallel text to a model folder, or to the paper's Table 1."""

import argparse
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import options
from ..folder import model_name
from . import corpus, data, ensemble, export, paper, spaces

_DEMO = Path(__file__).parents[3] / "pronouns" / "demo.data"


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./run train pronouns",
        description="Trains a pronoun model, and writes a folder for --model.",
    )
    add = parser.add_argument
    add("--corpora", type=Path, required=True, metavar="DIR", help="see docs/pronoun-model.md")
    goal = parser.add_mutually_exclusive_group(required=True)
    goal.add_argument("--output", type=Path, metavar="DIR", help="the model folder to write")
    goal.add_argument("--table", action="store_true", help="print the paper's Table 1 instead")
    add("--name", help="starts the model's version (default: the folder's name)")
    add(
        "--europarl",
        type=options.positive,
        default=80_000,
        metavar="N",
        help="how many of Europarl's sentence pairs to use (default: %(default)s)",
    )
    add("--work", type=Path, metavar="DIR", help="keep instances and vectors here, and reuse them")
    add("--seed", type=int, default=0, help="default: %(default)s")
    return parser.parse_args()


def _run(arguments: argparse.Namespace, work: Path) -> None:
    corpora = arguments.corpora
    if (corpora / "pronouns").is_dir():
        corpora /= "pronouns"
    if (work / "corpus.json").exists():
        print(f"Reusing the instances in {work}", file=sys.stderr)
    else:
        corpus.rebuild(corpora, work, arguments.europarl)
    parts = {source: data.prepare(work / f"{source}.data", work) for source in corpus.SOURCES}
    dev = data.prepare(corpora / "TEDdev.data", work)
    if arguments.table:
        print(paper.table(work, parts["ted"], dev, arguments.seed))
        return

    space = spaces.train(work, spaces.Method(skip_gram=True, hierarchical=True), arguments.seed)
    trained = ensemble.train(space, parts["ted"], parts["europarl"])
    counted = parts | {"dev": dev}
    notes = {
        "name": model_name(arguments.name, arguments.output),
        "seed": arguments.seed,
        **json.loads((work / "corpus.json").read_text()),
        "instances": {name: len(part) for name, part in counted.items()},
        "with_antecedent": {name: part.with_antecedent() for name, part in counted.items()},
    }
    export.write(trained, data.prepare(_DEMO, work).inputs, work, arguments.output, notes)
    print(f"Wrote {arguments.output}. Use it with `pronouns predict --model`.", file=sys.stderr)


def main() -> None:
    arguments = _arguments()
    options.set_up_training(arguments.seed)
    # Made now, so that a bad path fails before the wait and not after it.
    for folder in filter(None, (arguments.output, arguments.work)):
        folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        _run(arguments, arguments.work or Path(scratch))


if __name__ == "__main__":
    options.run(main)
