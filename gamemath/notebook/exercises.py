"""Keep the answer to an exercise out of sight in a notebook, until the reader asks for it.

JupyterLab can fold an output, but it shows the first line anyway, and unfolds the rest whenever
the cell runs. So what a solution prints is sent as an HTML fold, which stays shut.
"""

import io
import sys
from html import escape
from typing import Any, TextIO

from gamemath.notebook import records
from gamemath.notebook.output import emit, in_notebook

HEADING = "# Solution"  # the first line of a solution, which is all that shows of its folded code
FOLD = '<details><summary style="cursor: pointer">Show the answer</summary>\n'


class _Folding(io.StringIO):
    """Stands in for standard output. IPython flushes it before a display, which keeps the order."""

    def __init__(self, usual: TextIO) -> None:
        super().__init__()
        self.usual = usual

    def flush(self) -> None:
        text = self.getvalue().removesuffix("\n")
        self.seek(0)
        self.truncate()
        if text:
            emit(text, {"text/html": f"{FOLD}<pre>{escape(text)}</pre></details>"}, records.OTHER)


def _before_cell(cell: Any) -> None:
    if cell.raw_cell.partition("\n")[0] == HEADING:
        sys.stdout = _Folding(sys.stdout)


def _after_cell(_: Any) -> None:
    if isinstance(folding := sys.stdout, _Folding):
        sys.stdout = folding.usual
        folding.flush()


def fold_answers() -> None:
    """From now on, fold what each solution prints. A chapter's setup cell calls this."""
    if in_notebook():
        from IPython import get_ipython

        events = get_ipython().events
        events.register("pre_run_cell", _before_cell)
        events.register("post_run_cell", _after_cell)


def is_folded(output: Any) -> bool:
    """Whether a saved output is such a fold. Its plain text is what the solution printed."""
    return output.get("data", {}).get("text/html", "").startswith(FOLD)
