"""A short hash of all that an output holds, for the digits and pixels that nbval cannot see."""

import hashlib
from collections.abc import Iterable, Iterator
from fractions import Fraction
from numbers import Integral
from typing import Any

import numpy as np

from gamemath.notebook.claims.numbers import DIGITS, encode

# Two machines may compute 0.25 as 0.2499999999999999 and 0.25. Rounding hides that, unless the
# value lies just where the rounding changes, and data often lie on round numbers. So both such
# places are moved to where data seldom lie. The last digits of these two constants are arbitrary,
# but every saved fingerprint depends on them.
#
# How many decimals are kept changes when the largest value passes 0.997 or 9.97, and not 1 or 10.
PAST_A_POWER_OF_TEN = 1.003
# The last digit that is kept goes up when what follows it reaches 0.5037, and not 0.5.
NEARLY_A_HALF = 0.4963


def _floats(array: Any) -> Iterator[str]:
    """An array's values, rounded so that another machine's last digits make no difference.

    All get the same number of decimals: as many as give the largest DIGITS significant digits.
    """
    values = np.ma.filled(array, np.nan).ravel()
    finite = values[np.isfinite(values)]
    if (finite % 1).any():  # whole numbers stay exact
        largest = np.abs(finite).max() * PAST_A_POWER_OF_TEN
        places = DIGITS - 1 - int(np.floor(np.log10(largest)))
        values = np.floor(values * 10.0**places + NEARLY_A_HALF)
        yield f"e{places}"
    without_negative_zero = values + 0.0
    yield from map(repr, without_negative_zero.tolist())


def _tokens(item: Any) -> Iterator[str]:
    if isinstance(item, np.ndarray) and item.dtype.kind == "f":
        yield from _floats(item)
    elif isinstance(item, float):
        yield from _floats(np.array([item]))
    elif isinstance(item, Integral | Fraction):
        yield encode(item)
    elif isinstance(item, Iterable) and not isinstance(item, str | bytes):
        for part in item:
            yield from _tokens(part)
    else:
        yield str(item)


def fingerprint(data: Iterable[Any]) -> str:
    """A short hash of nested data: exact for whole numbers and fractions, rounded for floats."""
    return hashlib.sha256("|".join(_tokens(data)).encode()).hexdigest()[:12]
