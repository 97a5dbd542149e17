"""Instances as tensors. The features come from Rust, which computes the same ones when serving."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ..preparing import prepared

CLASSES = ("ce", "cela", "elle", "elles", "il", "ils", "on", "ça", "OTHER")

Inputs = dict[str, Tensor]


@dataclass(frozen=True)
class Instances:
    inputs: Inputs
    gold: Tensor

    def __len__(self) -> int:
        return len(self.gold)

    def __getitem__(self, rows: Tensor) -> "Instances":
        return Instances({name: x[rows] for name, x in self.inputs.items()}, self.gold[rows])

    def __add__(self, other: "Instances") -> "Instances":
        inputs = {name: torch.cat([x, other.inputs[name]]) for name, x in self.inputs.items()}
        return Instances(inputs, torch.cat([self.gold, other.gold]))

    def with_antecedent(self) -> int:
        return int((self.inputs["antecedent"][:, 0] > 0).sum())


def prepare(file: Path, work: Path) -> Instances:
    with prepared(file, "--model", work) as folder:
        gold = torch.tensor(json.loads((folder / "gold.json").read_text()))
        if len(gold) == 0:
            raise SystemExit(f"error: {file} has no pronouns")
        inputs = {
            path.stem: torch.from_numpy(np.fromfile(path, kind)).view(len(gold), -1)
            for suffix, kind in (("i64", "<i8"), ("u8", "u1"))
            for path in sorted(folder.glob(f"*.{suffix}"))
        }
    return Instances(inputs, gold)


def macro_f(gold: Tensor, predicted: Tensor) -> float:
    """For choosing between models. `deixis pronouns score` measures a finished one."""
    size = len(CLASSES)
    confusion = (gold * size + predicted).bincount(minlength=size * size).view(size, size)
    return float((200 * confusion.diag() / (confusion.sum(0) + confusion.sum(1)).clamp(1)).mean())
