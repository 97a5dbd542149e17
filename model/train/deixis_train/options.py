"""What the commands share."""

import argparse
from collections.abc import Callable

import torch


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


def set_up_training(seed: int) -> None:
    # The matrices are too small to gain from more threads.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)


def run(main: Callable[[], None]) -> None:
    """Ends on one line, not a traceback, when a file fails or the user interrupts."""
    try:
        main()
    except OSError as error:
        raise SystemExit(f"error: {error}") from None
    except KeyboardInterrupt:
        raise SystemExit(130) from None
