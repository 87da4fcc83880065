"""Argument checks that the models share, so that bad input reads the same everywhere."""

import math
from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral, Real


class _Message(str):
    """Text that carries its pieces: each one's text, and the argument that it names, if any."""

    pieces: tuple[tuple[str, str], ...]


def bad_argument(name: str, problem: str) -> ValueError:
    """The error for a bad value of one argument.

    Its message carries its pieces, so that an explorer can say the same with a control's label.

    >>> bad_argument("sides", "must be even")
    ValueError('sides must be even')
    """
    message = _Message(f"{name} {problem}")
    message.pieces = ((name, name), (f" {problem}", ""))
    return ValueError(message)


def whole(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    """Return `value` as an int, or raise a ValueError that names it."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise bad_argument(name, f"must be a whole number, not {value!r}")
    number = int(value)
    if number < least:
        raise bad_argument(name, f"must be at least {least}, not {number}")
    if most is not None and number > most:
        raise bad_argument(name, f"is {number:,}, past the limit of {most:,}")
    return number


def positive(name: str, value: object, *, or_zero: bool = False) -> float:
    """Return `value` as a finite float above zero, or raise a ValueError that names it."""
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise bad_argument(name, f"must be a finite number, not {value!r}")
    if float(value) < 0 or (value == 0 and not or_zero):
        bound = "zero or more" if or_zero else "more than zero"
        raise bad_argument(name, f"must be {bound}, not {value}")
    return float(value)


def proportion(name: str, value: object, *, or_one: bool = False) -> float:
    """Return `value` as a float between 0 and 1, or raise a ValueError that names it."""
    number = positive(name, value)
    if number > 1 or (number == 1 and not or_one):
        bound = "at most" if or_one else "below"
        raise bad_argument(name, f"must be {bound} 1, not {value}; write 80% as 0.8")
    return number


def known(kind: str, name: object, choices: Iterable[str]) -> str:
    """Return `name` if it is among `choices`, or raise a ValueError that suggests one."""
    options = list(choices)
    if isinstance(name, str) and name in options:
        return name
    near = get_close_matches(str(name), options, n=1)
    listed = ", ".join(options[:12]) + (", ..." if len(options) > 12 else "")
    hint = f"did you mean {near[0]!r}?" if near else f"expected one of: {listed}"
    raise ValueError(f"unknown {kind} {name!r}; {hint}")
