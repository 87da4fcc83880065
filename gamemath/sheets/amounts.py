"""One cell as an amount. The `noun` is a word that may follow it, as in "412 euros"."""

import re
from decimal import Decimal
from unicodedata import category, normalize

from gamemath.sheets.messages import joined, setting

# A currency sign. If a file's encoding was misjudged, it may have become any character past ASCII.
SIGN = r"[$\x80-\U0010ffff]"
_AMOUNT = re.compile(
    rf"\+?{SIGN}? ?"
    r"(?P<digits>[.,]?\d[\d.,' ]*?)"
    r"(?P<exponent>e[+-]?\d{1,3})? ?"
    r"(?P<suffix>[km]?)(?: ?[$£€])?",
    re.ASCII,
)
# In threes, or in the Indian way: 1,200,000 or 12,00,000.
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.' ])(?:\d{3}\1)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3}")
_USUAL = re.compile(r"\d{1,9}|[1-9]\d{0,2}(?:,\d{3}){1,2}", re.ASCII)  # a fast path
_SUFFIXES = {"k": 1000, "m": 1_000_000}
_MISSING = {"", "na", "nan", "null", "none", "inf"}
_PLAIN = str.maketrans({"’": "'", "_": " ", "−": "-", "–": "-", "\u200b": None, "\ufeff": None})


def tidy(cell: str) -> str:
    """A cell in lower case, with plain spaces, digits and signs."""
    words = normalize("NFKC", cell).translate(_PLAIN).lower().split()
    return " ".join(words).removeprefix("'")


def _match(text: str, noun: str) -> re.Match[str] | None:
    return _AMOUNT.fullmatch(text.removesuffix(noun).rstrip())


def is_numeric(cell: str, noun: str) -> bool:
    """Whether a cell is written like an amount, valid or not."""
    return len(cell) < 200 and bool(_match(tidy(cell).strip("-()"), noun))


def is_value(cell: str) -> bool:
    """Whether a cell is meant as a value, be it sound, mistyped or missing.

    A word in a misjudged encoding may be all accents, or start with another script's digit.
    """
    text = cell[:100].casefold()
    letters = "".join(c for c in text if c.isalnum() or category(c) == "Mn")  # Mn: an accent
    if not (number := re.fullmatch(r"\W?(?P<first>\d)[\d\W]*\S*", text)):
        return letters in _MISSING
    return tidy(number["first"]).isascii() or letters.isdigit()


def _decimal_mark(digits: str, suffix: str) -> str:
    """Which of "." and "," is the decimal mark of this number, if either is."""
    marks = [c for c in digits if not c.isdigit()]
    if not marks or marks[-1] not in ".," or marks.count(marks[-1]) > 1:
        return ""
    mark = marks[-1]
    if len(marks) > 1 or not _GROUPED.fullmatch(digits):
        return mark
    # There is one mark, before three digits.
    if mark == "," and suffix != "m":  # 412,000 or 1,200k
        return ""
    if mark == "." and suffix == "m":  # 1.234M
        return "."
    doubt = f"is ambiguous: the {mark!r} may separate thousands or decimals. "
    choice = setting("decimal", '"," or decimal="."')
    raise ValueError(joined(doubt, "Say which mark is the decimal one with ", choice))


def amount(cell: str, noun: str, unit: int = 1, decimal: str | None = None) -> float:
    """The amount in a cell. A bare number counts in `unit`s, and a suffix means what it says."""
    if decimal is None and _USUAL.fullmatch(cell):
        return float(int(cell.replace(",", "")) * unit)
    text = tidy(cell)
    if len(text) >= 40:
        raise ValueError("is not a number")
    match = _match(text, noun)
    if not match:
        raise ValueError("is negative" if is_numeric(text, noun) else "is not a number")
    digits, exponent, suffix = match["digits"].strip(), match["exponent"] or "", match["suffix"]
    mark = decimal or ("." if exponent and "." in digits else _decimal_mark(digits, suffix))
    integer, _, fraction = digits.partition(mark) if mark else (digits, "", "")
    if integer and not integer.isdigit() and not _GROUPED.fullmatch(integer):
        raise ValueError("is not one number: its digits are not grouped in threes")
    if fraction and not fraction.isdigit():
        raise ValueError(f"is not a number with {mark!r} as its decimal mark")
    ungrouped = "".join(filter(str.isdigit, integer))
    number = Decimal(f"0{ungrouped}.{fraction}0{exponent}")
    return float(number * _SUFFIXES.get(suffix, unit))


def amount_or_zero(cell: str, noun: str, unit: int = 1, decimal: str | None = None) -> float:
    """Like `amount`, for a cell that may hold anything."""
    try:
        return amount(cell, noun, unit, decimal)
    except ValueError:
        return 0.0
