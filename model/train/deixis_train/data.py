"""Rounds as tensors. `deixis-prepare` reads the corpora and does all the tokenising."""

import gc
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .preparing import prepared

PAD, UNKNOWN, START, END, NEXT = range(5)
# docs/model-folder.md says what the stances and the acts are.
STANCES, ACTS = 6, 7
SKIPPED, ASIDE, SAID, DENIED, RETRACTED, ASKED = range(STANCES)
NOT_KNOWN = -1
SOURCES = ["played", "translated", "composed", "checked", "named"]
PLAYED, TRANSLATED, COMPOSED, CHECKED, NAMED = range(len(SOURCES))


@dataclass(frozen=True)
class Rounds:
    """One row a round."""

    colours: Tensor  # [n, 3, 3]: hue, saturation and lightness, in the listener's order
    language: Tensor
    tokens: Tensor  # [n, length]: from START to END, then PAD
    stances: Tensor  # of each token, or NOT_KNOWN
    acts: Tensor  # of each token that starts a message, or NOT_KNOWN
    truths: Tensor  # [n, 3]: 1 if what was said is true of the colour, 0 if false, or NOT_KNOWN
    target: Tensor
    clicked: Tensor
    source: Tensor
    game: Tensor  # NOT_KNOWN for a round that comes from no game

    def __len__(self) -> int:
        return len(self.target)

    def __getitem__(self, rows: Tensor) -> "Rounds":
        """The chosen rows, padded no further than the longest of them."""
        chosen = {field.name: getattr(self, field.name)[rows] for field in fields(self)}
        width = int((chosen["tokens"] != PAD).any(0).sum())
        for name in ("tokens", "stances", "acts"):
            chosen[name] = chosen[name][:, :width]
        return Rounds(**chosen)

    @property
    def lengths(self) -> Tensor:
        return (self.tokens != PAD).sum(1)

    def by_length(self, size: int) -> Iterator[Tensor]:
        """Row numbers in batches that need no padding, as the server runs them."""
        lengths = self.lengths
        for length in lengths.unique():
            yield from (lengths == length).nonzero()[:, 0].split(size)

    def draw(self, source: int, count: float) -> Tensor:
        """Row numbers of one source at random, or all of them if there are fewer."""
        rows = (self.source == source).nonzero()[:, 0]
        return rows[torch.randperm(len(rows))[: int(count)]]

    def count(self, source: int) -> int:
        return int((self.source == source).sum())


@dataclass(frozen=True)
class Corpus:
    vocabulary: dict[str, Any]
    # Empty for a model that hears only the speaker, in the languages of its games.
    borrowing: dict[str, Any]
    games: list[str]
    rounds: Rounds
    held_out: Rounds

    @property
    def languages(self) -> list[str]:
        return [usage["language"] for usage in self.vocabulary["languages"]]


def prepare(
    files: Sequence[Path],
    held_out: Sequence[Path],
    scheme: str,
    translate: bool = False,
    more: Sequence[str | Path] = (),
) -> Corpus:
    """`more` are further arguments of `deixis-prepare`."""
    arguments: list[str | Path] = ["--scheme", scheme, *more, *files]
    if translate:
        arguments.append("--translate")
    if held_out:
        arguments += ["--held-out", *held_out]
    with prepared(*arguments) as folder:
        return read(folder)


def read(folder: Path) -> Corpus:
    vocabulary = json.loads((folder / "vocabulary.json").read_bytes())
    borrows = (folder / "borrowing.json").exists()
    borrowing = json.loads((folder / "borrowing.json").read_bytes()) if borrows else {}
    rounds, games = _rounds(folder / "rounds.jsonl")
    return Corpus(vocabulary, borrowing, games, rounds, _rounds(folder / "held_out.jsonl")[0])


def _rounds(path: Path) -> tuple[Rounds, list[str]]:
    # Otherwise the collector walks these millions of lists again and again, for most of a minute.
    gc.disable()
    rows = [json.loads(line) for line in path.read_bytes().splitlines()]
    names = sorted({row["game"] for row in rows} - {""})
    games = {game: index for index, game in enumerate(names)}
    width = max((len(row["tokens"]) for row in rows), default=0)

    def column(name: str) -> Tensor:
        return torch.from_numpy(np.array([row[name] for row in rows], np.int64))

    def padded(name: str, width: int, blank: int, kind: type) -> Tensor:
        lists = [row.get(name, ()) for row in rows]
        values = [blank if value is None else value for line in lists for value in line]
        table: Any = np.full((len(rows), width), blank, kind)
        table[np.arange(width) < np.array([len(line) for line in lists])[:, None]] = values
        return torch.from_numpy(table)

    def source(row: dict[str, Any]) -> int:
        return TRANSLATED if row["translated"] else SOURCES.index(row.get("synthetic", "played"))

    rounds = Rounds(
        colours=column("colours").float(),
        language=column("language"),
        tokens=padded("tokens", width, PAD, np.int64),
        stances=padded("stances", width, NOT_KNOWN, np.int8),
        acts=padded("acts", width, NOT_KNOWN, np.int8),
        truths=padded("truths", 3, NOT_KNOWN, np.float32),
        target=column("target"),
        clicked=column("clicked"),
        source=torch.tensor([source(row) for row in rows]),
        game=torch.tensor([games.get(row["game"], NOT_KNOWN) for row in rows]),
    )
    del rows[:]
    gc.enable()
    return rounds, names
