"""Run a chapter for `gamemath accept`, and make sure that a build would give the same outputs.

An output that changes from run to run, such as a timing, can be saved but never matched. So the new
outputs are taken only if a second run agrees with them. That run is seldom an extra one: the cache
or the saved outputs may agree already, and if not, the next build finds the run in the cache.
"""

from gamemath import BuildError
from gamemath.guard import cache, markers, notebooks, running
from gamemath.guard.notebooks import Notebook
from gamemath.guard.workers import Workspace
from gamemath.report import Report

FOR_RESULTS = (
    "it holds a claim or a tie, so it must repeat exactly: "
    "seed its random numbers, or move what changes to a cell of its own"
)


def _refuse_changes(first: Notebook, second: Notebook) -> None:
    lines = []
    for number, once, again in notebooks.differences(first, second):
        holds_results = markers.holds_results(first.cells[number - 1])
        lines += [
            f"the output of cell {number} changes from run to run; "
            + (FOR_RESULTS if holds_results else notebooks.TO_EXEMPT),
            f"  first:  {once}",
            f"  second: {again}",
        ]
    if lines:
        raise BuildError("\n".join(lines))


def run(report: Report, chapter: str, notebook: Notebook, workspace: Workspace) -> Notebook:
    """A copy of a chapter, with today's outputs and its figures as PNG."""
    code, folder = notebooks.sources(notebook), (report.root / chapter).parent
    today = notebooks.filled(notebook, running.run(code, folder, False, workspace))

    cached = cache.recall(report, chapter, code)
    earlier = notebook if cached is None else notebooks.filled(notebook, cached)
    if any(notebooks.differences(earlier, today)):
        again = running.for_build(report, chapter, code)(workspace)
        _refuse_changes(today, notebooks.filled(notebook, again))
    return today
