"""Trains the members of an ensemble, and calibrates their blend on games that they did not see."""

import io
import math
import multiprocessing
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from .data import CHECKED, COMPOSED, NAMED, NOT_KNOWN, PLAYED, START, TRANSLATED, Corpus, Rounds
from .ensemble import Ensemble
from .loss import loss
from .network import Member
from .options import set_up_training
from .schedule import descend

# A fourth would make scoring slower than it has been.
MEMBERS = 3
EPOCHS = 16
# A small corpus gets more epochs, until it has had this many steps.
LEAST_STEPS = 300
BATCH = 128
RATE = 1.2e-2
WEIGHT_DECAY = 0.1
# The share of each source that is drawn anew for each epoch.
SHARES = {PLAYED: 1, TRANSLATED: 0.9, COMPOSED: 0.014, CHECKED: 0.08, NAMED: 0.05}
# A language with less than this share of the played rounds has each of them twice.
SCARCE = 0.2
# Each member sits out a different one of this many folds of each language's games.
FOLDS = 16
# The blend of a language with no unseen rounds, and how firmly a few games are held to it.
PRIOR_BLEND = torch.tensor([0.35, 0.55])
PRIOR_STRENGTH = 80.0
# A few long chats can tip the balance between the two weights, so it is held far more firmly.
BALANCE_STRENGTH = 1500.0
# The blend is fitted to single members. Averaging cancels their noise, so the ensemble has earned
# more confidence: this much more, in the limit of many members.
SHARPENING = 0.25

# Trains the member of that number on those rounds.
Fit = Callable[[int, Member, Rounds], None]


def train(corpus: Corpus, members: int, epochs: int | None) -> Ensemble:
    """`corpus` has been through the reader."""
    listener = corpus.vocabulary["tokens"].index("<listener>")

    def fit(number: int, member: Member, rounds: Rounds) -> None:
        rounds = _evened(rounds)
        member.bias.data = frequencies(member, rounds)
        descend(
            member.parameters(),
            batches(rounds, epochs or EPOCHS, 0 if epochs else LEAST_STEPS),
            lambda rows: loss(member, rounds[rows], listener) / BATCH,
            RATE,
            WEIGHT_DECAY,
            f"member {number + 1} of {members}",
        )

    prior = PRIOR_BLEND.expand(len(corpus.languages), 2) * _sharpening(members)
    return calibrated([Member(corpus) for _ in range(members)], corpus.rounds, fit, prior)


def calibrated(members: list[Member], rounds: Rounds, fit: Fit, prior: Tensor) -> Ensemble:
    """Fits each member without one fold, on which the blend then moves away from `prior`."""
    folds = _folds(rounds)
    sits_out = [folds == FOLDS - 1 - number % FOLDS for number in range(len(members))]
    _side_by_side(members, lambda number, member: fit(number, member, rounds[~sits_out[number]]))
    unseen = [(rows & (rounds.source == PLAYED)).nonzero()[:, 0] for rows in sits_out]
    pairs = zip(members, unseen, strict=True)
    found = torch.cat([_evidence(member.eval(), rounds[rows]) for member, rows in pairs])
    scored, sharpening = rounds[torch.cat(unseen)], _sharpening(len(members))
    own = [scored.language == flag for flag in range(len(prior))]
    blend = [
        _blend(found[rows], scored.target[rows], weights / sharpening)
        for rows, weights in zip(own, prior, strict=True)
    ]
    return Ensemble(members, torch.stack(blend) * sharpening)


def frequencies(member: Member, rounds: Rounds) -> Tensor:
    """The speaker's bias that gives each language's tokens their frequencies."""
    rows = []
    for flag in range(len(member.bias)):
        tokens = rounds.tokens[(rounds.language == flag) & (rounds.source <= TRANSLATED)]
        counts = member.tokens.logit[tokens[tokens > START]].bincount(minlength=member.bias.size(1))
        rows.append((counts + 0.2).log())
    return torch.stack([row - row.mean() for row in rows])


def batches(rounds: Rounds, epochs: int, least: int) -> list[Tensor]:
    """Batches of rows. Sorting a few batches' worth by length saves most of the padding."""
    lengths, drawn = rounds.lengths, []
    counts = {source: math.ceil(share * rounds.count(source)) for source, share in SHARES.items()}
    for _ in range(max(epochs, math.ceil(least / math.ceil(sum(counts.values()) / BATCH)))):
        rows = torch.cat([rounds.draw(source, count) for source, count in counts.items()])
        for pool in rows[torch.randperm(len(rows))].split(6 * BATCH):
            alike = pool[lengths[pool].argsort(stable=True)].split(BATCH)
            drawn += [alike[index] for index in torch.randperm(len(alike))]
    return drawn


def _evened(rounds: Rounds) -> Rounds:
    is_played = rounds.source == PLAYED
    counts = rounds.language.bincount(is_played.float())
    is_scarce = is_played & (counts < SCARCE * counts.sum())[rounds.language]
    return rounds[torch.arange(len(rounds)).repeat_interleave(1 + is_scarce)]


def _sharpening(members: int) -> float:
    return 1 + SHARPENING * (1 - 1 / members)


def _folds(rounds: Rounds) -> Tensor:
    """Each round's fold. One made from another shares its game, and so its fold."""
    of_game = torch.zeros(int(rounds.game.max()) + 1, dtype=torch.long)
    for flag in rounds.language.unique():
        games = rounds.game[(rounds.language == flag) & (rounds.source == PLAYED)].unique()
        of_game[games] = torch.randperm(len(games)) % FOLDS
    return of_game[rounds.game].masked_fill(rounds.game == NOT_KNOWN, NOT_KNOWN)


def _side_by_side(members: list[Member], fit: Callable[[int, Member], None]) -> None:
    """Fits each in a process of its own: the matrices are too small to share among threads."""
    context, running = multiprocessing.get_context("fork"), []

    def work(number: int, seed: int, send: Callable[[bytes], None]) -> None:
        set_up_training(seed)
        fit(number, members[number].train())
        torch.save(members[number].state_dict(), saved := io.BytesIO())
        send(saved.getvalue())

    for number, seed in enumerate(torch.randint(2**31, [len(members)]).tolist()):
        receiver, sender = context.Pipe(duplex=False)
        process = context.Process(target=work, args=(number, seed, sender.send_bytes), daemon=True)
        process.start()
        sender.close()
        running.append(receiver)
    for member, receiver in zip(members, running, strict=True):
        try:
            member.load_state_dict(torch.load(io.BytesIO(receiver.recv_bytes())))
        except EOFError:
            raise SystemExit("error: a member's training stopped; is memory short?") from None


@torch.no_grad()
def _evidence(member: Member, rounds: Rounds) -> Tensor:
    alone = Ensemble([member], PRIOR_BLEND)
    evidence = torch.empty(len(rounds), 3, 2)
    for rows in rounds.by_length(256):
        batch = rounds[rows]
        heard = alone.evidence(batch.colours, batch.language, batch.tokens, batch.stances.long())
        evidence[rows] = heard[..., :2]
    return evidence


def _blend(evidence: Tensor, target: Tensor, prior: Tensor) -> Tensor:
    """The two weights under which the targets of unseen rounds are likeliest."""
    weights = prior.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([weights], max_iter=50, line_search_fn="strong_wolfe")

    def misfit() -> Tensor:
        optimiser.zero_grad()
        total: Tensor = cross_entropy(evidence @ weights, target, reduction="sum")
        total = total + PRIOR_STRENGTH * (weights - prior).square().sum()
        tilt = (weights[0] * prior[1] - weights[1] * prior[0]) / prior.norm()
        total = total + BALANCE_STRENGTH * tilt.square()
        total.backward()
        return total

    optimiser.step(misfit)
    return weights.detach()
