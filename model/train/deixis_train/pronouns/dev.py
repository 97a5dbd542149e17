"""The official dev set: its sentences, its labels, and what must stay out of training."""

import re
from collections.abc import Iterable
from pathlib import Path

from .text import Pair, Raw

# Sentences that share this many words in a row count as the same.
_RUN = 8


class Dev:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "TEDdev.data"
        ids = (folder / "TEDdev.doc-ids").read_text(encoding="utf-8").split()
        self.talks = {f"talk{number}" for number in ids}
        # With the removed words put back, as raw text would have them.
        self.pairs: list[Pair] = []
        # For each sentence, the class of the pronoun at each English index.
        self.labels: list[dict[int, str]] = []
        for line in self.path.read_text(encoding="utf-8").splitlines():
            self._add(*(column.split() for column in line.split("\t")[:4]))
        self._marks = {mark for pair in self.pairs for mark in _marks(" ".join(pair.english))}

    def _add(
        self, classes: list[str], removed: list[str], english: list[str], gapped: list[str]
    ) -> None:
        answers = zip(classes, removed, strict=True)
        french, labels = [], {}
        for token in gapped:
            if token.startswith("REPLACE_"):
                labels[int(token.removeprefix("REPLACE_"))], word = next(answers)
                french += [] if word == "NONE" else [word]
            else:
                french.append(token)
        self.pairs.append(Pair(english, french))
        self.labels.append(labels)

    def keep_out(self, raws: Iterable[Raw]) -> list[Raw]:
        """Drops dev's talks by name, and its sentences by wording, since not all text is named."""
        return [
            raw
            for raw in raws
            if raw.document not in self.talks and self._marks.isdisjoint(_marks(raw.english))
        ]


def _marks(sentence: str) -> list[tuple[str, ...]]:
    """Every run of words, or the whole of a shorter sentence."""
    words = re.findall(r"\w+", sentence.lower())
    return [tuple(words[at : at + _RUN]) for at in range(max(1, len(words) - _RUN + 1))]
