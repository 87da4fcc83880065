"""Find what was read as gold, although its words suggest that it is something else."""

import re
from collections.abc import Iterator

from gamemath.sheets import Query, Table
from gamemath.sheets.layout import cell_at

FEWEST_TURNS = 3  # how often the labels must take turns before it is no accident
_ELIXIR = re.compile(r"(?i)\b[eé]li(x|ks|s)ir")
_WORD = re.compile(r"[^\W\d]{2,}")
_NUMBER = re.compile(r"(?i)\d[\d.,:'/ ]*([km]\b)?")


def _other_resources(table: Table, query: Query) -> Iterator[str]:
    """Rows that name elixir, or labels in any language that take turns all the way down."""
    # Under the heading "Gold", a word in another column is only a comment.
    headed = query.noun in cell_at(table.headings, table.place).casefold()
    texts = {
        table.rows[i]: table.cells[i][table.place] if headed else " ".join(table.cells[i])
        for i in table.ends()
    }
    remedy = "Only gold should be listed: remove any row of another resource"
    if elixir := [row for row, text in texts.items() if _ELIXIR.search(text)]:
        first = f"row {elixir[0]} ({texts[elixir[0]][:40]!r})"
        more = f" and {len(elixir) - 1:,} more" if len(elixir) > 1 else ""
        yield f"{first}{more} may be elixir, but counted as gold. {remedy}"
        return
    labels = [_NUMBER.sub("", text).strip() for text in texts.values()][:100]
    for kinds in (2, 3):  # gold and elixir, or dark elixir as well
        repeats = len(labels) >= kinds * FEWEST_TURNS and labels[kinds:] == labels[:-kinds]
        if repeats and len(set(labels)) == kinds:
            names = " and ".join(repr(label[:40]) for label in labels[:kinds])
            rows = f"rows {table.rows[0]} to {table.rows[-1]}"
            yield f"{rows} alternate between {names}, but all counted as gold. {remedy}"


def _titles_as_bases(table: Table) -> Iterator[str]:
    """A first or last row with more words than any base, such as "My best was 1.2M"."""
    cells = [table.cells[i][table.place] for i in table.ends()]
    usual = max(len(_WORD.findall(cell)) for cell in cells[1:-1])
    for end, kind in ((0, "a title"), (-1, "a note")):
        is_last_base = end == -1 and cells[end][0].isdigit()  # as in "901k (dead base)"
        if len(_WORD.findall(cells[end])) >= usual + 2 and not is_last_base:
            row = f"row {table.rows[end]} ({cells[end][:60]!r})"
            yield f"{row} was read as a base. Remove it if it is {kind}"


def mislabelled(table: Table, query: Query) -> Iterator[str]:
    """A remark on each kind of such rows."""
    yield from _other_resources(table, query)
    yield from _titles_as_bases(table)
