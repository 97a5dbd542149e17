"""Trains the shipped design. Each member sits out a part of TED, which cross-validates it."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from . import fitting
from .data import CLASSES, Instances, macro_f
from .network import Ensemble, Member, Vectors
from .spaces import Spaces

MEMBERS = 5
# Passes over all the text, and then over TED alone.
EPOCHS, TED_EPOCHS = 4, 2


@dataclass(frozen=True)
class Trained:
    network: Ensemble
    class_weights: list[float]
    # Fine macro-F on the parts of TED that were sat out, without the class weights and with them.
    cross_validation: dict[str, float]


def train(spaces: Spaces, ted: Instances, europarl: Instances) -> Trained:
    english, french = Vectors(spaces.english), Vectors(spaces.french)
    names = list(ted.inputs)
    ted, europarl = _flagged(ted, 0), _flagged(europarl, 1)
    # Unbroken stretches, so that a talk is seldom on both sides.
    part = torch.arange(len(ted)) * MEMBERS // len(ted)
    members, held_out = [], []
    for number in range(MEMBERS):
        member, own = Member(english, french, ted.inputs), ted[part != number]
        title = f"member {number + 1} of {MEMBERS}"
        fitting.fit(member, own + europarl, EPOCHS, 4e-3, title)
        fitting.fit(member, own, TED_EPOCHS, 1e-3, f"{title}, TED")
        members.append(member)
        held_out.append(fitting.logits(member, ted[part == number]))
    logits = torch.cat(held_out)
    temperature = _temperature(logits, ted.gold)
    probabilities = (logits / temperature).softmax(1)
    weights = _class_weights(probabilities, ted.gold)
    scores = {
        "likeliest": round(macro_f(ted.gold, probabilities.argmax(1)), 2),
        "weighted": round(macro_f(ted.gold, (probabilities * weights).argmax(1)), 2),
    }
    rounded = [round(weight, 3) for weight in weights.tolist()]
    return Trained(Ensemble(members, temperature, names), rounded, scores)


def _flagged(instances: Instances, europarl: float) -> Instances:
    flag = torch.full((len(instances), 1), float(europarl))
    return Instances(instances.inputs | {"europarl": flag}, instances.gold)


def _temperature(logits: Tensor, gold: Tensor) -> float:
    choices = [step / 50 for step in range(25, 101)]
    return min(choices, key=lambda by: float(nn.functional.cross_entropy(logits / by, gold)))


def _class_weights(probabilities: Tensor, gold: Tensor) -> Tensor:
    """A power of each class's rarity: one number to fit, where nine would fit the noise."""
    counts = gold.bincount(minlength=len(CLASSES)).clamp(1)
    choices = [(counts.max() / counts) ** (step / 20) for step in range(21)]
    return max(choices, key=lambda weights: macro_f(gold, (probabilities * weights).argmax(1)))
