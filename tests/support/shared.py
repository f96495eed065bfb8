"""Where the tests' input files lie."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"


def sample(name):
    """A small file that was made for this project."""
    return ROOT / "tests/data" / name


def shared(name):
    """Public data beside the checkout. It is read in place, and is no part of this repository."""
    if not (SHARED / name).exists():
        pytest.skip(f"../shared/{name} is absent")
    return SHARED / name
