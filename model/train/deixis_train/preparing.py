"""Runs the Rust program that turns text into a network's inputs, as serving does."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def prepared(*arguments: str | Path) -> Iterator[Path]:
    """A temporary folder with the program's output. Exits if it fails; it has then said why."""
    program = os.environ.get("DEIXIS_PREPARE")
    if not program:
        raise SystemExit("error: DEIXIS_PREPARE is not set; start training with ./run train")
    with TemporaryDirectory() as name:
        if status := subprocess.call([program, "--output", name, *arguments]):
            raise SystemExit(status)
        yield Path(name)
