"""Find the prose that an author should reread, because an output beside it has changed."""

from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt

from gamemath.guard import notebooks
from gamemath.guard.notebooks import Notebook


def _split_at_headings(markdown: str) -> list[str]:
    """The text before the first main heading, which may be empty, and then each heading's part."""
    starts = [
        token.map[0]
        for token in MarkdownIt().parse(markdown)
        if token.map and token.tag in ("h1", "h2")
    ]
    lines = markdown.split("\n")
    return ["\n".join(lines[a:b]).strip("\n") for a, b in pairwise([0, *starts, len(lines)])]


def to_reread(old: Notebook, new: Notebook) -> Iterator[str]:
    """The prose of each section in which an output changed. A heading starts a section."""
    changed = {number for number, _, _ in notebooks.differences(old, new)}
    sections, touched = [""], set[int]()
    for number, cell in enumerate(new.cells, 1):
        if cell.cell_type == "markdown":
            continued, *started = _split_at_headings(cell.source)
            sections[-1] = "\n\n".join(filter(None, [sections[-1], continued]))
            sections += started
        elif number in changed:
            touched.add(len(sections) - 1)
    return (prose for place, prose in enumerate(sections) if prose and place in touched)
