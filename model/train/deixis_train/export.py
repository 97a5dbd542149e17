"""Writes a model folder, as docs/model-folder.md describes it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from .data import Corpus
from .folder import as_json, as_onnx, write_files
from .player import Player

FORMAT = 1
PROBES = 24


class _Graph(nn.Module):
    """The exporter takes a module, so this makes one of a player's methods into `forward`."""

    def __init__(self, player: Player, method: Callable[..., tuple[Tensor, Tensor]]) -> None:
        super().__init__()
        self.player = player
        self.method = method

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        return self.method(*inputs)


def write(player: Player, corpus: Corpus, folder: Path, name: str, notes: dict[str, Any]) -> None:
    player.eval()
    rounds = corpus.rounds[next(corpus.rounds.by_length(2))]
    seen = {"colours": rounds.colours, "language": rounds.language}
    heard = seen | {"tokens": rounds.tokens}
    context, state = player.encode(rounds.colours, rounds.language)
    step = {"context": context.detach(), "state": state.detach(), "token": rounds.tokens[:, 0]}
    manifest = {"format": FORMAT, "name": name, **notes, "games": corpus.games}
    files = {
        "listener.onnx": as_onnx(
            _Graph(player, player.believe), heard, ["probabilities", "speaker_probabilities"]
        ),
        "encoder.onnx": as_onnx(_Graph(player, player.encode), seen, ["context", "state"]),
        "decoder.onnx": as_onnx(_Graph(player, player.decode), step, ["logits", "next_state"]),
        "vocabulary.json": as_json(corpus.vocabulary),
        "probes.json": as_json(_probes(player, corpus)),
        "model.json": as_json(manifest, indent=1),
    }
    write_files(folder, files)


@torch.no_grad()
def _probes(player: Player, corpus: Corpus) -> list[dict[str, Any]]:
    """PyTorch's outputs on random inputs, which the Rust tests hold ONNX Runtime to."""
    probes = []
    for number in range(PROBES):
        colours = (torch.rand(1, 3, 3) * torch.tensor([360, 101, 101])).floor()
        colours = torch.tensor([sorted(colours[0].tolist())])
        language = torch.tensor([number % len(corpus.languages)])
        tokens = torch.randint(1, min(60, len(corpus.vocabulary["tokens"])), (1, 3 + number // 2))
        live, speaker = player.believe(colours, language, tokens)
        context, state = player.encode(colours, language)
        for token in tokens.unbind(1):
            logits, state = player.decode(context, state, token)
        probe = {
            "colours": colours.long(),
            "language": language,
            "tokens": tokens,
            "probabilities": live,
            "speaker_probabilities": speaker,
            "logits": logits[:, :12],
        }
        probes.append({name: value[0].tolist() for name, value in probe.items()})
    return probes
