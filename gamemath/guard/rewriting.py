"""`gamemath accept --text`: put today's value into each tie where that is plainly safe.

Nothing here writes a file: `accept` does, once all of its work has succeeded.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from gamemath.guard.facts import Facts
from gamemath.guard.notebooks import Notebook
from gamemath.notebook.claims.claim import Result
from gamemath.notebook.ties import markdown
from gamemath.notebook.ties.meaning import Broken


def _indented_code(source: str) -> Iterator[int]:
    """The lines, counted from 0, that are code because they are indented."""
    for token in MarkdownIt().parse(source):
        if token.map and token.type == "code_block":
            yield from range(*token.map)
        elif token.map and token.type == "fence":  # a directive's body is Markdown again
            yield from (token.map[0] + 1 + line for line in _indented_code(token.content))


@dataclass
class Rewriter:
    """Rewrites the ties to the `changed` values, and keeps a line on each in `done`.

    A tie that is wrong about any other value is its author's slip, which only they can mend.
    """

    changed: Facts
    done: list[str] = field(default_factory=list)

    def text(self, source: str, page: str, cell: int | None = None) -> str:
        """A page or a cell in Markdown, or a `claims.py`, whose notes are."""

        def result_at(target: str) -> Result | None:
            with suppress(Broken):
                if self.changed.is_tie(target):
                    return self.changed.result(target, page)
            return None

        code = set() if page.endswith(".py") else set(_indented_code(source))
        safe = []
        for tie in markdown.stale(source, result_at):
            line = source.count("\n", 0, tie.link.start())
            if tie.words and line not in code:
                safe.append(tie)
                where = f"cell {cell}" if cell else f"line {line + 1}"
                self.done.append(f"{page}, {where}: {tie.link['text']} is now {tie.words}")
        return markdown.mended(source, safe)

    def chapter(self, notebook: Notebook, page: str) -> bool:
        """Rewrite a notebook in place, and say whether anything changed."""
        before = len(self.done)
        for number, cell in enumerate(notebook.cells, 1):
            if cell.cell_type == "markdown":
                cell.source = self.text(cell.source, page, number)
        return len(self.done) > before
