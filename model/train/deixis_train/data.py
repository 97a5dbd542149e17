"""Rounds as tensors. `deixis-prepare` reads the corpora and does all the tokenising."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from .preparing import prepared

PAD, UNKNOWN, START, END, NEXT = range(5)


@dataclass(frozen=True)
class Rounds:
    """One row a round."""

    colours: Tensor  # [n, 3, 3]: hue, saturation and lightness, in the listener's order
    language: Tensor
    tokens: Tensor  # [n, length]: from START to END, then PAD
    target: Tensor
    clicked: Tensor
    translated: Tensor  # made from a round in another language, not played in this one
    game: Tensor

    def __len__(self) -> int:
        return len(self.target)

    def __getitem__(self, rows: Tensor) -> "Rounds":
        """The chosen rows, padded no further than the longest of them."""
        chosen = {field.name: getattr(self, field.name)[rows] for field in fields(self)}
        width = int((chosen["tokens"] != PAD).any(0).sum())
        chosen["tokens"] = chosen["tokens"][:, :width]
        return Rounds(**chosen)

    @property
    def lengths(self) -> Tensor:
        return (self.tokens != PAD).sum(1)

    def by_length(self, size: int) -> Iterator[Tensor]:
        """Row numbers in batches that need no padding, as the server runs them."""
        lengths = self.lengths
        for length in lengths.unique():
            yield from (lengths == length).nonzero()[:, 0].split(size)


@dataclass(frozen=True)
class Corpus:
    vocabulary: dict[str, Any]
    games: list[str]
    rounds: Rounds
    held_out: Rounds

    @property
    def languages(self) -> list[str]:
        return [usage["language"] for usage in self.vocabulary["languages"]]


def prepare(
    files: Sequence[Path], held_out: Sequence[Path], scheme: str, translate: bool = False
) -> Corpus:
    arguments: list[str | Path] = ["--scheme", scheme, *files]
    if translate:
        arguments.append("--translate")
    if held_out:
        arguments += ["--held-out", *held_out]
    with prepared(*arguments) as folder:
        vocabulary = json.loads((folder / "vocabulary.json").read_bytes())
        rounds, games = _read(folder / "rounds.jsonl")
        return Corpus(vocabulary, games, rounds, _read(folder / "held_out.jsonl")[0])


def _read(path: Path) -> tuple[Rounds, list[str]]:
    rows = [json.loads(line) for line in path.read_bytes().splitlines()]
    games = {game: index for index, game in enumerate(sorted({row["game"] for row in rows}))}
    width = max((len(row["tokens"]) for row in rows), default=0)
    padded = [row["tokens"] + [PAD] * (width - len(row["tokens"])) for row in rows]

    def column(name: str) -> Tensor:
        return torch.tensor([row[name] for row in rows])

    rounds = Rounds(
        colours=column("colours").float(),
        language=column("language"),
        tokens=torch.tensor(padded).reshape(len(rows), width),
        target=column("target"),
        clicked=column("clicked"),
        translated=column("translated"),
        game=torch.tensor([games[row["game"]] for row in rows]),
    )
    return rounds, list(games)
