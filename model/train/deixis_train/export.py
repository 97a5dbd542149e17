"""Writes a model folder, as docs/model-folder.md describes it."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from .continuing import CHECKPOINT, checkpoint
from .data import ASIDE, SAID, STANCES, Corpus
from .ensemble import Ensemble
from .folder import as_json, as_onnx, write_files
from .player import Player
from .reader import Reader

PROBES = 24
BELIEFS = ["probabilities", "speaker_probabilities"]


class _Graph(nn.Module):
    """The exporter takes a module, so this makes one of a player's methods into `forward`."""

    def __init__(self, player: Player, method: Callable[..., tuple[Tensor, ...]]) -> None:
        super().__init__()
        self.player = player
        self.method = method

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return self.method(*inputs)


def write(player: Player, corpus: Corpus, folder: Path, name: str, notes: dict[str, Any]) -> None:
    """Format 1: a model that hears only the speaker, in the languages of its games."""
    files = _speaker(player.eval(), corpus, {"format": 1, "name": name, **notes})
    files["listener.onnx"] = as_onnx(_Graph(player, player.believe), _heard(corpus), BELIEFS)
    write_files(folder, files)


def write_partner(
    reader: Reader,
    ensemble: Ensemble,
    corpus: Corpus,
    folder: Path,
    name: str,
    notes: dict[str, Any],
) -> None:
    """Format 2."""
    heard = _heard(corpus)
    heard["stances"] = torch.full_like(heard["tokens"], SAID)
    torch.save(checkpoint(reader, ensemble, corpus), saved := io.BytesIO())
    files = _speaker(ensemble.eval(), corpus, {"format": 2, "name": name, **notes}) | {
        "listener.onnx": as_onnx(_Graph(ensemble, ensemble.hear), heard, [*BELIEFS, "truths"]),
        "reader.onnx": as_onnx(reader.frozen(), {"tokens": heard["tokens"]}, ["stances", "acts"]),
        "borrowing.json": as_json(corpus.borrowing),
        "probes.json": as_json(_probes(reader, ensemble, corpus)),
        CHECKPOINT: saved.getvalue(),
    }
    write_files(folder, files)


def _heard(corpus: Corpus) -> dict[str, Tensor]:
    rounds = corpus.rounds[next(rows for rows in corpus.rounds.by_length(2) if len(rows) == 2)]
    return {"colours": rounds.colours, "language": rounds.language, "tokens": rounds.tokens}


def _speaker(player: Player, corpus: Corpus, manifest: dict[str, Any]) -> dict[str, bytes]:
    seen = _heard(corpus)
    token = seen.pop("tokens")[:, 0]
    context, state = player.encode(**seen)
    step = {"context": context.detach(), "state": state.detach(), "token": token}
    return {
        "encoder.onnx": as_onnx(_Graph(player, player.encode), seen, ["context", "state"]),
        "decoder.onnx": as_onnx(_Graph(player, player.decode), step, ["logits", "next_state"]),
        "vocabulary.json": as_json(corpus.vocabulary),
        "model.json": as_json(manifest | {"games": corpus.games}, indent=1),
    }


@torch.no_grad()
def _probes(reader: Reader, ensemble: Ensemble, corpus: Corpus) -> list[dict[str, Any]]:
    """PyTorch's outputs on random inputs, which the Rust tests hold ONNX Runtime to."""
    probes = []
    for number in range(PROBES):
        colours = (torch.rand(1, 3, 3) * torch.tensor([360, 101, 101])).floor()
        colours = torch.tensor([sorted(colours[0].tolist())])
        language = torch.tensor([number % len(corpus.languages)])
        tokens = torch.randint(1, len(corpus.vocabulary["tokens"]), (1, 3 + number // 2))
        stances = torch.randint(ASIDE, STANCES, tokens.shape)
        stances[:, -1] = SAID
        live, speaker, truths = ensemble.hear(colours, language, tokens, stances)
        context, state = ensemble.encode(colours, language)
        for token in tokens.unbind(1):
            logits, state = ensemble.decode(context, state, token)
        probe = {
            "colours": colours.long(),
            "language": language,
            "tokens": tokens,
            "stances": stances,
            "read": reader(reader.tokens(tokens))[0].argmax(-1),
            "probabilities": live,
            "speaker_probabilities": speaker,
            "truths": truths,
            "logits": logits[:, :12],
        }
        probes.append({name: value[0].tolist() for name, value in probe.items()})
    return probes
