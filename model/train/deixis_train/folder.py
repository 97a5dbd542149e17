"""What writing any model's folder takes."""

import io
import json
import re
import warnings
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn


def model_name(given: str | None, folder: Path) -> str:
    """The given name or the folder's, in the characters that a version may hold."""
    return re.sub(r"[^\w.-]+", "-", given or folder.resolve().name)


def as_json(value: object, indent: int | None = None) -> bytes:
    return (json.dumps(value, ensure_ascii=False, indent=indent) + "\n").encode()


def as_onnx(network: nn.Module, inputs: dict[str, Tensor], outputs: list[str]) -> bytes:
    """A graph that takes any number of rows, and `tokens` of any length."""
    axes = {name: {0: "rows"} for name in [*inputs, *outputs]}
    for name in {"tokens", "stances"} & inputs.keys():
        axes[name][1] = "length"
    for name in {"stances", "acts"} & set(outputs):
        axes[name][1] = f"{name} of each token"
    buffer: Any = io.BytesIO()
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but the new one fixes the length of a recurrence.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            buffer,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    return bytes(buffer.getvalue())


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    """Takes every file ready made, so that a failure to make one leaves an older model whole."""
    for name, content in files.items():
        (folder / name).write_bytes(content)
