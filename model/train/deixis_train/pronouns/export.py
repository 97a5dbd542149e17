"""Writes a model folder, as docs/pronoun-model.md describes it."""

from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import helper, numpy_helper

from ..folder import as_json, as_onnx, write_files
from .data import Inputs
from .ensemble import Trained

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
    files = {
        "predictor.onnx": _halved(as_onnx(trained.network, probes, ["probabilities"])),
        "vocabulary.json": (work / "vocabulary.json").read_bytes(),
        "lexicon.tsv": (work / "lexicon.tsv").read_bytes(),
        "probes.json": as_json(expected),
        "model.json": as_json(manifest, indent=1),
    }
    write_files(folder, files)


def _halved(exported: bytes) -> bytes:
    """Stores the weights in 16 bits. ONNX Runtime widens them once, as it loads."""
    model = onnx.load_from_string(exported)
    graph = model.graph
    for tensor in graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT:
            name, half = tensor.name, f"{tensor.name}.half"
            values = numpy_helper.to_array(tensor).astype("float16")
            tensor.CopyFrom(numpy_helper.from_array(values, half))
            graph.node.insert(
                0, helper.make_node("Cast", [half], [name], to=onnx.TensorProto.FLOAT)
            )
    return bytes(model.SerializeToString())
