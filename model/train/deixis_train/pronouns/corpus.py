"""From the raw corpora to aligned instances, a vocabulary and a lexicon in the work folder."""

import json
import sys
from collections import Counter
from pathlib import Path

from . import instances, lexicon, text
from .dev import Dev

SOURCES = ("ted", "europarl")
VOCABULARY = 12_000
# A word of TED counts this much more towards a place in the vocabulary, since the task is TED.
_TED_WEIGHT = 5


def rebuild(corpora: Path, work: Path, europarl_pairs: int) -> None:
    dev = Dev(corpora)
    raw_ted = list(text.read(corpora / "ted.tsv.gz"))
    files = sorted(corpora.glob("europarl/*.tsv.gz"))
    raw_europarl = [raw for file in files for raw in text.read(file)]
    chosen = text.near_pronouns(raw_europarl)[:europarl_pairs]
    if not chosen:
        raise SystemExit(f"error: there is no text in {corpora}/europarl/*.tsv.gz")
    kept = dev.keep_out(raw_ted), dev.keep_out(chosen)
    ted, europarl = map(text.tokenise, kept)

    seen = {
        word for raw in raw_ted + raw_europarl for word in text.french_tokens(raw.french.lower())
    }
    extract = lexicon.extract(corpora / "lefff-3.4.mlex.gz", seen)
    (work / "lexicon.tsv").write_text(extract, encoding="utf-8")
    words = json.dumps(_vocabulary(ted, europarl), ensure_ascii=False)
    (work / "vocabulary.json").write_text(words + "\n", encoding="utf-8")

    print(f"Aligning {len(ted) + len(europarl):,} sentence pairs", file=sys.stderr)
    aligned = instances.align(ted + europarl)
    for source, part in zip(SOURCES, (aligned[: len(ted)], aligned[len(ted) :]), strict=True):
        (work / f"{source}.data").write_text("".join(map(instances.line, part)), encoding="utf-8")
    print("Checking the procedure against the dev labels", file=sys.stderr)
    notes = {
        "pairs": {"ted": len(ted), "europarl": len(europarl)},
        "pairs_dropped_as_dev": len(raw_ted) + len(chosen) - sum(map(len, kept)),
        "dev_labels": sum(map(len, dev.labels)),
        "dev_labels_recovered": instances.recovered(dev, ted),
    }
    # Written last: its presence says that the folder is whole.
    (work / "corpus.json").write_text(json.dumps(notes))


def _vocabulary(ted: list[text.Pair], europarl: list[text.Pair]) -> dict[str, list[str]]:
    vocabulary = {}
    for language in ("english", "french"):
        pairs = ted * _TED_WEIGHT + europarl
        counts = Counter(word.lower() for pair in pairs for word in getattr(pair, language))
        vocabulary[language] = [word for word, _ in counts.most_common(VOCABULARY)]
    return vocabulary


def sentences(work: Path, language: str) -> list[list[str]]:
    """The training text in lower case, with the hidden words back in place."""
    found = []
    # TED comes last, where word2vec's final steps fall.
    for source in reversed(SOURCES):
        with (work / f"{source}.data").open(encoding="utf-8") as lines:
            for line in lines:
                _, removed, english, french, _ = (column.split() for column in line.split("\t"))
                hidden = iter(removed)
                french = [next(hidden) if word.startswith("REPLACE_") else word for word in french]
                words = english if language == "english" else french
                found.append([sys.intern(word.lower()) for word in words if word != "NONE"])
    return found
