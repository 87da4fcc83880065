"""The stored results of `simulations.py`, which tries the advice on simulated notes.

`gamemath refresh` makes them again when they are stale. To do so regardless, run this
from the top folder:

    python -m book.clash-of-clans.trial
"""

import csv
import sys
from pathlib import Path
from typing import TypeVar

import numpy as np

FOLDER = Path(__file__).parent
if __name__ == "__main__":
    sys.path.insert(0, str(FOLDER))  # as a chapter has it

from simulations import LISTS, SLICE, Score, Slips, scores  # noqa: E402

from gamemath.notebook.stored import fresh, refreshing  # noqa: E402

Row = TypeVar("Row", Score, Slips)


def _read(name: str, kind: type[Row]) -> list[Row]:
    """The rows of a stored file, with each cell turned into its field's type."""
    text = fresh(FOLDER / name).read_text(encoding="utf-8")
    types = kind.__annotations__
    return [
        kind(**{field: types[field](cell) for field, cell in row.items()})
        for row in csv.DictReader(text.splitlines())
    ]


def stored(lists: int = LISTS) -> list[Score]:
    """The scores of the advice, in the whole trial or in its slice."""
    return [score for score in _read("trial.csv", Score) if score.lists == lists]


def slips() -> list[Slips]:
    """How well extra zeros were set aside, and clean lists left alone."""
    return _read("slips.csv", Slips)


def replays(lists: int = SLICE) -> bool:
    """Whether these lists score today as they did when they were stored."""
    return all(
        now[:4] == then[:4] and np.allclose(now[4:], then[4:], rtol=0, atol=1e-4)
        for now, then in zip(scores(lists), stored(lists), strict=True)
    )


if __name__ == "__main__":
    sys.exit(refreshing.main(sys.argv[1:] or ["trial.csv", "slips.csv"], FOLDER))
