"""Find amounts in a player's notes that look like loot, and yet were not read."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from gamemath.sheets import Query, Table
from gamemath.sheets.amounts import amount_or_zero
from gamemath.sheets.layout import cell_at
from gamemath.sheets.messages import joined, setting
from lib.loot._numerics import Array
from lib.loot.game import CAP
from lib.loot.notes.columns import NOT_ON_OFFER

WIDEST = 200  # how many columns are searched
_MOVE = "To count more bases, put them under the others"

IsLoot = Callable[[str], bool]  # whether a cell holds an amount that could be a base's gold


def _headings_have_slipped(table: Table) -> bool:
    """Whether the header and the rows were cut into different numbers of cells."""
    widths = {len(table.cells[i]) for i in table.ends()}
    if table.source.get("Separator") == "space" and min(widths) < len(table.headings):
        return True
    return "Separator" in table.source and min(widths) > len(table.headings)


def _heading_explains(heading: str, table: Table, query: Query) -> bool:
    """Whether a heading is reason enough to pass over the amounts under it."""
    if query.column:
        return bool(heading) or not table.header_row
    if NOT_ON_OFFER.search(heading):
        return True
    if not heading or re.search(query.words, heading.casefold()):
        return False
    # Under "Loot" or "Value", the column that was read may be no more the gold than this one.
    return query.noun in table.headings[table.place].casefold()


def _in_other_columns(table: Table, query: Query, is_loot: IsLoot) -> Iterator[str]:
    first_seen: dict[int, tuple[int, str]] = {}
    for i in table.ends():
        for place, cell in enumerate(table.cells[i][:WIDEST]):
            if cell and place != table.place and place not in first_seen and is_loot(cell):
                first_seen[place] = table.rows[i], cell
    slipped = _headings_have_slipped(table) and not isinstance(query.column, int)
    for place, (row, cell) in sorted(first_seen.items()):
        heading = cell_at(table.headings, place)
        if slipped:
            cause = "The header and the rows differ in length, so the headings may have slipped"
        elif _heading_explains(heading, table, query):
            continue
        elif heading:
            cause = f"It is headed {heading[:40]!r}"
        else:
            cause = _MOVE
        yield joined(
            f"column {place + 1} was not read, but has amounts such as {cell!r} in row {row}. ",
            f"{cause}. If it is the gold, choose it with ",
            setting("column", place + 1),
        )


def _in_decimals(table: Table, is_loot: IsLoot) -> Iterator[str]:
    """In a list, 412000,520000 is one number with a decimal comma."""
    for i in table.ends():
        row, cell = table.rows[i], table.cells[i][table.place]
        pair = re.search(r"\d,(\d{4,})$", cell)
        if pair and is_loot(pair[1]):
            yield f"row {row} ({cell!r}) was read as one base, but may be two. {_MOVE}"
            return


def _around_the_table(table: Table, query: Query, is_loot: IsLoot) -> Iterator[str]:
    if table.header_row:  # without one, each title has a remark already
        for row, cells in table.titles:
            if any(map(is_loot, cells)):
                yield f"row {row} has an amount, but lies above the header. {_MOVE}"
    for name, rows in table.other_sheets.items():
        with_loot = [row for row, cells in rows if any(map(is_loot, cells))]
        if len(with_loot) >= query.fewest:
            first = with_loot[0]
            yield f"the sheet {name!r} was not read, but has amounts from row {first}. {_MOVE}"


def unread(gold: Array, table: Table, query: Query) -> Iterator[str]:
    """A remark on each place that has such amounts."""
    middle = float(np.median(gold))

    def is_loot(cell: str) -> bool:
        amount = amount_or_zero(cell, query.noun, table.unit, query.decimal)
        return 10_000 <= amount <= CAP or 100 < middle / 4 < amount < middle * 4

    yield from _in_other_columns(table, query, is_loot)
    yield from _in_decimals(table, is_loot)
    yield from _around_the_table(table, query, is_loot)
