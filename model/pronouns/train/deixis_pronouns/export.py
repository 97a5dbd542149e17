"""Writes a model folder, as docs/pronoun-model.md describes it."""

import io
import json
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import helper, numpy_helper

from .data import Inputs
from .ensemble import Trained
from .network import Ensemble

FORMAT = 1


def write(
    trained: Trained, probes: Inputs, work: Path, folder: Path, notes: dict[str, Any]
) -> None:
    manifest = {
        "format": FORMAT,
        **notes,
        "class_weights": trained.class_weights,
        "cross_validation": trained.cross_validation,
    }
    with torch.no_grad():
        expected = trained.network.eval()(*probes.values()).tolist()
    # Everything is made before anything is written, so a failure leaves an older model whole.
    files = {
        "predictor.onnx": _onnx(trained.network, probes),
        "vocabulary.json": (work / "vocabulary.json").read_bytes(),
        "lexicon.tsv": (work / "lexicon.tsv").read_bytes(),
        "probes.json": (json.dumps(expected) + "\n").encode(),
        "model.json": (json.dumps(manifest, indent=1) + "\n").encode(),
    }
    for file, content in files.items():
        (folder / file).write_bytes(content)


def _onnx(network: Ensemble, example: Inputs) -> bytes:
    buffer: Any = io.BytesIO()
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but needs no further packages.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network,
            tuple(example.values()),
            buffer,
            input_names=list(example),
            output_names=["probabilities"],
            dynamic_axes={name: {0: "rows"} for name in [*example, "probabilities"]},
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    _halve(model.graph)
    return bytes(model.SerializeToString())


def _halve(graph: onnx.GraphProto) -> None:
    """Stores the weights in 16 bits. ONNX Runtime widens them once, as it loads."""
    for tensor in graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT:
            name, half = tensor.name, f"{tensor.name}.half"
            values = numpy_helper.to_array(tensor).astype("float16")
            tensor.CopyFrom(numpy_helper.from_array(values, half))
            graph.node.insert(
                0, helper.make_node("Cast", [half], [name], to=onnx.TensorProto.FLOAT)
            )
