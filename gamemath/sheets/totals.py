"""Find the rows that surely sum up the others.

An amount can equal the mean or the sum of a few others by chance. So such a row also has a label,
or else is part of a closing block of statistics of many rows.
"""

import re
from collections.abc import Container, Sequence

import numpy as np
from numpy.typing import ArrayLike

from gamemath.sheets.layout import cell_at
from gamemath.sheets.query import Query

Cells = Sequence[str]

LONGEST_BLOCK = 6  # as many as there are `statistics`
TOTAL = re.compile(r"(?i)\b((sub)?totals?|sum)\b")
_LABEL = r"(?i)((grand |sub-?)?totals?|sum|mean|median|average|avg)( ({}))?[:.]?"
_WORD = re.compile(r"[^\W\d]\D*")
_NUMBER = re.compile(r"\d[\d\W]*")


class OverColumn(str):
    """A formula over the rest of its own column, which stands in place of its result."""


def statistics(amounts: ArrayLike) -> dict[str, float]:
    """The figures that people put under a column, by name."""
    values = np.asarray(amounts)
    return {
        "sum": values.sum(),
        "mean": values.mean(),
        "median": float(np.median(values)),
        "least": values.min(),
        "greatest": values.max(),
        "count": len(values),
    }


def rounds_to(exact: float, value: float) -> bool:
    """Whether `value` is `exact`, to the unit or to the thousand."""
    return abs(exact - value) < (1 if value % 1000 else 500.5)


def label_pattern(query: Query) -> re.Pattern[str]:
    """Matches a cell that says no more than "Total" or "Average", with or without the noun."""
    return re.compile(_LABEL.format(query.words))


def _labelled(cells: Cells, earlier: Sequence[Cells], query: Query) -> bool:
    """Whether a row has a word that marks it out from the earlier rows."""
    for place, cell in enumerate(cells):
        above = [cell_at(row, place) for row in earlier]
        if _WORD.fullmatch(cell) and all(map(_NUMBER.fullmatch, above)):
            return True  # in any language
        if cell in above:
            continue
        # Further along a row, "average" may be a comment on an amount.
        leads = not any(cells[:place])
        if label_pattern(query).fullmatch(cell) and (leads or TOTAL.search(cell)):
            return True
        if leads and TOTAL.search(cell):  # such as a pivot table's "Monday Total"
            return True
    return False


def _word_and_amount(cells: Cells) -> bool:
    """Whether a row holds a word and an amount, and nothing else."""
    return sum(map(bool, cells)) == 2 and any(map(_WORD.fullmatch, cells))


def _labelled_totals(amounts: list[float], rows: Sequence[Cells], query: Query) -> dict[int, str]:
    """The labelled rows that equal the mean of those above, their sum, or a subtotal."""
    found: dict[int, str] = {}
    total, subtotal, count = 0.0, 0.0, 0
    for i, value in enumerate(amounts):
        is_sum = abs(value - total) < 0.5 or abs(value - subtotal) < 0.5
        if count > 1 and value and (is_sum or rounds_to(total / count, value)):
            earlier = [rows[j] for j in range(max(0, i - 9), i) if j not in found]
            if _labelled(rows[i], earlier, query):
                found[i] = "sum" if is_sum else "mean"
                subtotal = 0.0
                continue
        total += value
        subtotal += value
        count += 1
    return found


def _looks_like_a_block(
    amounts: list[float], rows: Sequence[Cells], start: int, above: list[float], query: Query
) -> bool:
    """Whether the rows from `start` on include the sum of `above`, or each starts with a label."""
    total = sum(above)
    is_more_than_one_amount = total > max(above)
    if is_more_than_one_amount and any(abs(value - total) < 0.5 for value in amounts[start:]):
        return True
    return all(_labelled(row[:1], rows[:2], query) for row in rows[start:])


def _statistic(value: float, figures: dict[str, float], has_label: bool) -> str | None:
    """The name of the figure that a row's amount equals, if there is one.

    An ordinary amount often ties with the least, the greatest or the median of the others. So a row
    with no label counts only as their sum or their mean.
    """
    names = figures if has_label else ("sum", "mean")
    equal = [name for name in names if rounds_to(figures[name], value)]
    return equal[-1] if equal else None


def _closing_block(
    amounts: list[float], rows: Sequence[Cells], totals: Container[int], query: Query
) -> dict[int, str]:
    """The last rows of a table, if each is a statistic of the amounts above them all.

    A table may end in "Sum 3833", "Mean 639" and "Max 1250", and nothing says where the amounts
    stop. So each of the last few rows is tried as the start of that block, the earliest first.
    `totals` are the rows already known to be totals, which no statistic includes.
    """
    earliest = max(query.fewest, len(amounts) - LONGEST_BLOCK)
    for start in range(earliest, len(amounts)):
        above = [value for i, value in enumerate(amounts[:start]) if i not in totals]
        if not _looks_like_a_block(amounts, rows, start, above, query):
            continue
        figures, block = statistics(above), {}
        for i in range(start, len(amounts)):
            has_label = _word_and_amount(rows[i]) or _labelled(rows[i], rows[:2], query)
            if name := _statistic(amounts[i], figures, has_label):
                block[i] = name
        if len(block) == len(amounts) - start:  # no row of it is left unexplained
            return block
    return {}


def find(amounts: list[float], rows: Sequence[Cells], query: Query) -> dict[int, str]:
    """The places of the rows that sum up the others, each with the statistic that it equals."""
    totals = _labelled_totals(amounts, rows, query)
    return totals | _closing_block(amounts, rows, totals, query)
