"""The stored files: where they are, and how their tables are written and read."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from gamemath.notebook import stored

FOLDER = Path(__file__).parents[1]

# The built-in `map`, or that of a pool of processes. Both keep the order.
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


def as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table as the text of a file."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()


def read(name: str) -> str:
    """The text of a stored file. If the code that made it has changed, this raises an error."""
    return stored.fresh(FOLDER / name).read_text("utf-8")


def rows(name: str) -> list[dict[str, str]]:
    """The rows of a stored table, each by the names of the columns."""
    return list(csv.DictReader(read(name).splitlines()))
