"""An amount among words, as in "Base 7: 901k (dead base)".

A cell is read if it holds exactly one amount. Its other numbers are labels: a number with no k or M
that is under `LABELS_BELOW` is taken for a count, a level or a year.
"""

import re
from collections.abc import Sequence

from gamemath.sheets.amounts import amount, is_numeric, is_value, tidy

LABELS_BELOW = 10_000
LONGEST = 500  # characters in a cell that is searched
_NUMBER = re.compile(
    r"""
    (?<![a-z\d]) (?<!\d[.,'])                     # not the end of TH11, or of 28.11.2026
    -? (?P<whole>
        \d{1,3} (?:[,.']\d{3})+                   # 1,200,000
      | \d{1,3} (?:[ ]\d{3})+ (?![ ]?[km]\b)      # 1 200 000, but not "Base 1 200k"
      | \d+
    )
    (?: (?:[.,]\d+)? [ ]? (?P<suffix>[km]) | \.\d+ | ,00 )?
    (?![a-z\d]) (?![.,']\d)                       # not the start of 3rd, or of 28.11.2026
    """,
    re.VERBOSE | re.ASCII,
)
_FIGURES = re.compile(r'[\d\s.,;|"$£€]*')  # all that a row of a table of numbers holds


def amounts_in(cell: str, unit: int = 1) -> list[str]:
    """The amounts in a cell, as they are written. A bare number counts in `unit`s."""
    if len(cell) > LONGEST or cell.startswith("="):  # a formula's numbers are not its result
        return []
    return [
        number[0]
        for number in _NUMBER.finditer(tidy(cell))
        if number["suffix"] or int(re.sub(r"\D", "", number["whole"])) * unit >= LABELS_BELOW
    ]


def one_amount(cell: str, noun: str, unit: int, decimal: str | None) -> float:
    """The amount that a cell is, or else the only one that it holds."""
    try:
        return amount(cell, noun, unit, decimal)
    except ValueError:
        found = amounts_in(cell, unit)
        if len(found) == 1:
            return amount(found[0], noun, unit, decimal)
        if is_numeric(cell, noun):
            raise
    if found:
        raise ValueError(f"holds {len(found)} amounts, and a row may hold only one")
    hint = ". Among words, write an amount as 412k or 412000" if re.search(r"\d", cell) else ""
    raise ValueError(f"is not a number{hint}")


def is_among_words(cell: str, noun: str, unit: int = 1) -> bool:
    """Whether a cell holds an amount, and words or other marks as well."""
    if is_numeric(cell, noun) or not amounts_in(cell, unit):
        return False
    return not _FIGURES.fullmatch(_NUMBER.sub("", tidy(cell)))


def _words_are_usual(cells: Sequence[str], noun: str, unit: int) -> bool:
    """Whether words go with these amounts: with half of them, or with one between bare ones."""
    bare = [i for i, cell in enumerate(cells) if is_numeric(cell, noun)]
    worded = [i for i, cell in enumerate(cells) if i not in bare and amounts_in(cell, unit)]
    return len(worded) >= len(bare) or any(bare[0] < i < bare[-1] for i in worded)


def is_entry(cell: str, nearby: Sequence[str], noun: str, unit: int) -> bool:
    """Whether a cell at either end of a list is one of its amounts, and not a title or a note.

    "901k (dead base)" starts with its amount, and is an entry anywhere. "Base 1: 412k" looks like
    the title "Target: 500k", and is an entry only if words are usual in the `nearby` cells.
    """
    if is_numeric(cell, noun) or is_value(cell):
        return True
    if any(tidy(cell).startswith(found) for found in amounts_in(cell)):
        return True
    return bool(amounts_in(cell, unit)) and _words_are_usual(nearby, noun, unit)
