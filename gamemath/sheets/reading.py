"""Take each row of a table as an amount, leave it out with a reason, or refuse it."""

import re
from dataclasses import dataclass, field

from gamemath.sheets import totals
from gamemath.sheets.amounts import amount_or_zero, is_numeric, is_value
from gamemath.sheets.layout import Layout, Row, cell_at
from gamemath.sheets.messages import joined, setting
from gamemath.sheets.query import Query
from gamemath.sheets.words import is_entry, one_amount

BLANK = "a blank amount"
NEARBY = 30  # how many rows show the style of a list
_QUOTE = "If an amount holds a comma, put quotes round it"
_RULE = re.compile(r"[-=:+_| ]{3,}")  # as under a Markdown header
_CUT_AMOUNT = re.compile(r"\D?[1-9]\d{0,2},\d{3}(\.\d+)?k?")

Cells = tuple[str, ...]


@dataclass(frozen=True)
class Table:
    """A column of amounts, with all that was found around it. Rows count from 1."""

    amounts: list[float]
    rows: list[int]  #: the row of each amount
    cells: list[Cells]  #: all the cells beside each amount, and its own, as text
    source: dict[str, str]  #: the format, and the separator or the sheet
    titles: list[Row]
    header_row: int | None
    headings: list[str]
    place: int  #: of the amount among a row's cells, from 0
    unit: int  #: what a bare 1 stands for
    left_out: dict[int, str]  #: what each other row under the header is
    other_sheets: dict[str, list[Row]] = field(default_factory=dict)  #: their first rows

    def ends(self, count: int = 200) -> list[int]:
        """The places of the first and the last amounts, for a search too slow to make in all."""
        places = range(len(self.amounts))
        return [*places[:count], *places[count:][-count:]]


def _ends_in_a_note(rows: list[Cells], place: int, set_apart: bool, query: Query) -> bool:
    """Whether the last row is more likely a note than an amount or a slip."""
    if any(is_numeric(cell, query.noun) for cell in rows[-1]):
        return False
    *nearby, last = (cells[place] for cells in rows[-NEARBY:])
    words = last.split()
    if not words or totals.label_pattern(query).fullmatch(words[0]):
        return True
    if is_value(words[0]) or is_entry(last, nearby, query.noun, query.unit):
        return False
    return set_apart or len(words) > 1


def _sift(layout: Layout, query: Query) -> tuple[list[int], list[Cells], dict[int, str]]:
    """The numbers and cells of the rows that should hold an amount, and what the others are."""
    numbers, rows, others = [], [], {}
    headed = [i + 1 for i, heading in enumerate(layout.headings) if heading]
    width = max(headed, default=len(layout.headings))
    place = layout.place
    for number, cells in layout.rows:
        if len(cells) <= place:
            cells = cells + [""] * (place + 1 - len(cells))
        cell = cells[place]
        if isinstance(cell, totals.OverColumn):
            others[number] = f"a formula over the column, {cell[:40]}"
        elif not cell and width and not any(cells[:width]):
            others[number] = "a note beside the table"
        elif cell[:1].isdigit() or not _RULE.fullmatch("".join(cells)):
            numbers.append(number)
            rows.append(tuple(cells))
    while len(rows) > 1:
        set_apart = numbers[-1] > numbers[-2] + 1
        if not _ends_in_a_note(rows, place, set_apart, query):
            break
        note = " ".join(rows.pop()).strip()
        others[numbers.pop()] = f"a note below the table, {note[:40]!r}"
    return numbers, rows, others


def _unit(layout: Layout, rows: list[Cells], query: Query) -> int:
    """What a bare 1 stands for. A heading's unit does not apply to amounts written in full."""
    if query.thousands:
        return 1000
    cells = [row[layout.place] for row in rows[:30]]
    bare = [amount_or_zero(cell, query.noun) for cell in cells if cell[-1:].isdigit()]
    if sum(value >= 10_000 for value in bare) > len(bare) / 2:
        return 1
    return query.unit_of(cell_at(layout.headings, layout.place))


def _refuse_cut_amounts(table: Table) -> None:
    """Where commas part the cells, they also cut an amount such as 412,500 in two."""
    cut = []
    for number, cells in zip(table.rows, table.cells, strict=True):
        if len(cells[table.place]) < 5:
            pair = ",".join(cells[table.place : table.place + 2])
            if _CUT_AMOUNT.fullmatch(pair):
                cut.append((number, pair))
    usual = len(cut) > len(table.rows) / 2 and table.unit == 1
    for number, pair in cut:
        if ",0" in pair or (usual and not pair.endswith("k")):
            doubt = f"row {number}: {pair!r} is ambiguous: one number or two? {_QUOTE}. "
            remedy = "If it is in thousands, say so with "
            raise ValueError(joined(doubt, remedy, setting("thousands", True)))


def _refuse_false_totals(table: Table, query: Query) -> None:
    """A row that starts with "Total" is no amount, and yet this one does not add up."""
    label = totals.label_pattern(query)
    for number, cells in zip(table.rows, table.cells, strict=True):
        if label.fullmatch(cells[0]):
            cause = "looks like a summary, but is not the sum or mean of the rows above"
            raise ValueError(f"row {number}: {cells[0]!r} {cause}; remove the row")


def interpret(layout: Layout, source: dict[str, str], query: Query) -> Table:
    """The amounts of a table, or a ValueError that names the row at fault."""
    candidates, their_cells, left_out = _sift(layout, query)
    unit = _unit(layout, their_cells, query)
    width = len(layout.headings) or 1
    amounts, numbers, rows = [], [], []
    for number, cells in zip(candidates, their_cells, strict=True):
        # A workbook's cells cannot slip sideways, so it may have notes beside the table.
        if len(cells) > width and any(cells[width:]) and "Separator" in source:
            raise ValueError(f"row {number}: it has more cells than the header names. {_QUOTE}")
        cell = cells[layout.place]
        if not cell:
            left_out[number] = BLANK
            continue
        try:
            value = one_amount(cell, query.noun, unit, query.decimal)
            if value > query.largest:
                raise ValueError(f"is past the limit of {query.largest:,}")
        except ValueError as error:
            raise ValueError(
                joined(f"row {number}: the {query.noun} {cell[:40]!r} ", error)
            ) from None
        amounts.append(value)
        numbers.append(number)
        rows.append(cells)

    for i, statistic in sorted(totals.find(amounts, rows, query).items(), reverse=True):
        left_out[numbers[i]] = f"the {statistic} of the rows above"
        del amounts[i], numbers[i], rows[i]
    table = Table(
        amounts=amounts,
        rows=numbers,
        cells=rows,
        source=source,
        titles=layout.titles,
        header_row=layout.header_row,
        headings=layout.headings,
        place=layout.place,
        unit=unit,
        left_out=dict(sorted(left_out.items())),
    )
    if source.get("Separator") == "comma":
        _refuse_cut_amounts(table)
    if layout.place:
        _refuse_false_totals(table, query)
    return table
