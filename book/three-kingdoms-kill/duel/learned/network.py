"""The learned player's whole mind: a row of numbers for each fact, and one sum."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Option = tuple[str, str, str]  # three facts: what is done, with which card, and a detail of it

SCALE = 64  # a stored weight is the trained one times this, rounded to a whole number


@cache
def _ones(count: int) -> Array:
    """A product with these is a sum. On arrays as small as ours, NumPy does that much faster."""
    return np.ones(count)


class Rows(dict[str, int]):
    """The row of each fact. A fact that training never met gets row 0, which is all zeros."""

    def __missing__(self, fact: str) -> int:
        return 0


@dataclass
class Table:
    """A row of weights for each fact."""

    rows: Rows
    weights: Array

    @classmethod
    def of(cls, named: dict[str, list[int]]) -> "Table":
        """A table of stored weights.

        They are whole numbers held as floats, for speed. Every sum and product of them is
        far below 2**53, so it is exact, and the same in any order and on any machine.
        """
        weights = np.array(list(named.values()), dtype=np.float64)
        rows = Rows({fact: row for row, fact in enumerate(named, start=1)})
        return cls(rows, np.vstack([np.zeros_like(weights[0]), weights]))

    def named(self) -> dict[str, list[int]]:
        """The weights as they are stored: whole numbers, in the order of their facts' names."""
        whole = np.rint(self.weights * SCALE).astype(int)
        return {fact: whole[row].tolist() for fact, row in sorted(self.rows.items())}


@dataclass
class Network:
    """One table for the facts of a position, and one for the facts of an option."""

    position: Table
    options: Table

    def look_up(
        self, facts: Sequence[str], options: Sequence[Option]
    ) -> tuple[list[int], list[int]]:
        """The rows of a position's facts, and those of its options, three for each."""
        seen, offered = self.position.rows, self.options.rows
        return [seen[f] for f in facts], [offered[f] for option in options for f in option]

    def scores(self, seen: list[int], offered: list[int]) -> Array:
        """How well each option suits the position.

        The position's rows are added up, and the negative sums become zero. That is the
        `view`. Each fact of an option is multiplied by the view, and the three are added.
        """
        view = np.maximum(_ones(len(seen)).dot(self.position.weights.take(seen, axis=0)), 0)
        parts = self.options.weights.take(offered, axis=0).dot(view)
        return parts.reshape(-1, 3).dot(_ones(3))

    def best(self, facts: Sequence[str], options: Sequence[Option]) -> int:
        """The place of the option with the highest score. Of equals, it is the first."""
        return int(self.scores(*self.look_up(facts, options)).argmax())


def load(text: str) -> Network:
    """The network in a stored file."""
    stored = json.loads(text)
    return Network(Table.of(stored["position"]), Table.of(stored["options"]))


def dump(network: Network, **more: object) -> str:
    """A network in training as the text of a stored file, with a line for each fact."""
    stored = {**more, "position": network.position.named(), "options": network.options.named()}
    text = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
    return text.replace('],"', '],\n"').replace('},"', '},\n"') + "\n"
