"""Write today's value in place of one number or one name, where that is plainly safe.

These functions return None for anything else, which is then left to a person.
"""

import re
from fractions import Fraction

from gamemath.notebook.claims import numbers
from gamemath.notebook.claims.numbers import decimal
from gamemath.notebook.ties.meaning import Target
from gamemath.notebook.ties.numerals import CARDINALS, Numeral, numerals

ROUGHEST = Fraction(1, 10)  # the largest share of a value that rounding may hide

_WORDS = {n: word for word, n in CARDINALS.items()}
_NAME = re.compile(r"[^\W\d_]+(?:[ ’-][^\W\d_]+)*")  # only letters, so it holds no markup
_NO_NAMES = {"and", "or", "then", "true", "false", "nan", "inf"}  # a list, or a value of no name


def _spelt(value: Fraction) -> str | None:
    """A whole number below a hundred, in words."""
    if value not in range(100):
        return None
    n = int(value)
    return _WORDS.get(n) or f"{_WORDS[n - n % 10]}-{_WORDS[n % 10]}"


def _digits(old: str, size: Fraction) -> str:
    """A number with the decimal places and the grouping of the digits `old`."""
    whole, _, fraction = old.partition(".")
    new_whole, point, new_fraction = decimal(size, len(fraction)).partition(".")
    separator = re.sub(r"\d", "", whole)[:1]
    if len(whole) < 5 <= len(new_whole):  # the old number was too short to say
        separator = ","
    if whole or new_whole != "0":  # ".99" stays without its zero
        whole = f"{int(new_whole):,}".replace(",", separator)
    return whole + point + new_fraction


def _in_figures(old: Numeral, target: Target) -> str | None:
    """The old number with other digits. Its sign, its currency and its unit stay as they are."""
    parts, size = old.form, abs(target.value)
    if parts["power"] or parts["th"] or (target.value < 0) != (parts["sign"] in ("-", "−")):
        return None
    before = old.text[: parts.start("digits") - old.start]
    if parts["over"]:
        exact = not target.known and size.denominator > 1
        return f"{before}{size}" if exact else None
    scale = numbers.SCALES["%"] if old.percent else numbers.SCALES.get(parts["scale"], 1)
    shown = numbers.rounded(size, max(old.unit, target.known))
    after = old.text[parts.end("digits") - old.start :]
    return before + _digits(parts["digits"], shown / scale) + after


def _misleads(shown: Fraction, value: Fraction) -> bool:
    """Whether rounding has gone too far, as when 300 million is "0 billion" or 99.7% is "100%"."""
    return abs(shown - value) > ROUGHEST * abs(value) or (shown == 1 and value < 1)


def _capitalised_like(old: str, new: str) -> str:
    return new[0].upper() + new[1:] if old[0].isupper() else new


def number(text: str, target: Target) -> str | None:
    """A text that is one number, with another value.

    >>> [number(old, Target(Fraction(10**5, 3), Fraction())) for old in ("£1,200.50", "7 million")]
    ['£33,333.33', None]
    """
    if (old := _only_number(text)) is None:
        return None
    if old.form["figures"]:
        words = _in_figures(old, target)
    else:
        words = _spelt(target.value) if text.lower() == _spelt(old.value) else None
    if not words or (new := _only_number(words)) is None or _misleads(new.value, target.value):
        return None
    return _capitalised_like(text, words)


def _only_number(text: str) -> Numeral | None:
    return next((found for found in numerals(text) if found.text == text), None)


def _is_name(text: str) -> bool:
    words = set(text.lower().split())
    return bool(_NAME.fullmatch(text)) and not words & _NO_NAMES and not any(numerals(text))


def name(text: str, new: str) -> str | None:
    """Another name for a text that is one name."""
    return _capitalised_like(text, new) if _is_name(text) and _is_name(new) else None
