"""Teaches a trained model more games, and leaves what it knew of other languages as it was.

Only the vectors of the games' tokens and languages are trained, and each is pulled back towards
where it started. So a few games can help, and no other corpus is needed beside them.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from torch import Tensor, nn

from . import fitting
from .data import NEXT, Corpus, Rounds
from .ensemble import Ensemble
from .loss import loss
from .network import Member
from .reader import Reader
from .schedule import descend

CHECKPOINT = "checkpoint.pt"
EPOCHS = 8
LEAST_STEPS = 150
RATE = 1.5e-2
# The pull on a vector for each unit of its squared distance, beside 1 for a round's loss: for one
# that has been through no games, and for one that has.
PULLS = (0.7, 10.0)
# The speaker's bias for a token that a language does not have.
NEVER = -30.0

State = dict[str, Tensor]


@dataclass(frozen=True)
class Start:
    """The model that training starts from."""

    manifest: dict[str, Any]
    languages: list[str]
    reader: State
    members: list[State]
    blend: Tensor

    @classmethod
    def read(cls, folder: Path) -> "Start":
        path = folder / CHECKPOINT
        try:
            saved = torch.load(path, weights_only=True)
        except (RuntimeError, UnpicklingError, EOFError):
            raise SystemExit(f"error: {path} is not a checkpoint that training wrote") from None
        return cls(json.loads((folder / "model.json").read_bytes()), **saved)


def checkpoint(reader: Reader, ensemble: Ensemble, corpus: Corpus) -> dict[str, Any]:
    def halved(network: nn.Module) -> State:
        return {name: value.half() for name, value in network.state_dict().items()}

    members = [halved(member) for member in ensemble.members]
    return {
        "languages": corpus.languages,
        "reader": halved(reader),
        "members": members,
        "blend": ensemble.blend,
    }


def restored_reader(start: Start, corpus: Corpus) -> Reader:
    reader = Reader(corpus)
    _grow(reader, start.reader)
    return reader.eval()


def train(start: Start, corpus: Corpus, epochs: int | None) -> Ensemble:
    """`corpus` has been through the reader."""
    rounds, tokens, known = corpus.rounds, corpus.vocabulary["tokens"], len(start.languages)
    # A new language starts out as it was heard before: as English.
    english = start.languages.index("en") if "en" in start.languages else 0
    flags = torch.tensor(
        [flag if flag < known else english for flag in range(len(corpus.languages))]
    )
    is_played = torch.zeros(len(flags), dtype=torch.bool).index_fill(
        0, rounds.language.unique(), True
    )
    members = [Member(corpus) for _ in start.members]
    for member, state in zip(members, start.members, strict=True):
        _grow(member, state)
        member.languages.weight.data = member.languages.weight.data[flags]
        is_new = torch.ones_like(member.bias, dtype=torch.bool)
        is_new[:known, : state["bias"].size(1)] = False
        fresh = fitting.frequencies(member, rounds).where(is_played[:, None], NEVER)
        member.bias.data = fresh.where(is_new, member.bias.data)

    played = [tag for tag, flag in zip(corpus.languages, is_played, strict=True) if flag]
    is_tagged = torch.tensor(
        [token.partition(":")[0] in played and ":" in token for token in tokens]
    )
    is_fresh = is_tagged | (torch.arange(len(tokens)) >= len(start.members[0]["tokens.own"]))
    is_native = torch.tensor([tag in corpus.borrowing["native"] for tag in corpus.languages])
    shared = rounds.tokens[is_native[rounds.language]].unique()
    is_trained = is_fresh.index_fill(0, shared[shared > NEXT], True)
    pulls = torch.where(is_fresh, *PULLS), torch.where(torch.arange(len(flags)) >= known, *PULLS)
    listener = tokens.index("<listener>")

    def fit(number: int, member: Member, own: Rounds) -> None:
        member.requires_grad_(False)
        trained = [
            (member.tokens.own, is_trained, pulls[0]),
            (member.languages.weight, is_played, pulls[1]),
            (member.bias, is_played, pulls[1] / 10),
        ]
        origins = [values.detach().clone() for values, _, _ in trained]
        for values, rows, _ in trained:
            values.requires_grad_().register_hook(rows[:, None].mul)

        def pulled(rows: Tensor) -> Tensor:
            total = loss(member, own[rows], listener) / len(rows)
            for (values, _, pull), origin in zip(trained, origins, strict=True):
                total = total + (pull[:, None] * (values - origin).square()).sum() / len(own)
            return total

        batches = fitting.batches(own, epochs or EPOCHS, 0 if epochs else LEAST_STEPS)
        label = f"member {number + 1} of {len(members)}"
        descend([values for values, _, _ in trained], batches, pulled, RATE, 0, label)

    return fitting.calibrated(members, rounds, fit, start.blend[flags])


def _grow(network: nn.Module, state: State) -> None:
    """Loads what was saved. What has been added since starts at nothing."""
    for name, values in network.state_dict().items():
        values.zero_()[tuple(map(slice, state[name].shape))] = state[name]
