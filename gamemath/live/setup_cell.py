"""The cells that `gamemath accept` writes into a chapter.

The first finds the code to import, or fetches it on Colab and Binder, or says how to get it. The
last recaps the text for a reader who has changed the parameters. And before each exercise's
solution comes an empty cell, for the reader to work in.
"""

import json
from itertools import count
from typing import Any

import nbformat

from gamemath.live.bundles import NOTEBOOKS
from gamemath.notebook.exercises import HEADING
from gamemath.report import Report

TAG = "setup"
FOLDED = {"hide-input", "hide-cell", "remove-cell", "solution"}
RECAP = """\
# With other parameters, this says what became of the text.
from gamemath.notebook import recap

recap()"""
SOURCE = """\
# Find the code to import. `gamemath accept` writes this cell.
def _set_up(article, site):
    import io
    import os
    import sys
    from pathlib import Path
    from urllib.request import urlopen
    from zipfile import ZipFile

    def has_code(folder):
        return Path(folder, "gamemath/notebook").is_dir()

    here = Path.cwd()
    folders = [here, *here.parents, here / "notebooks"]
    top = next(filter(has_code, folders), None)
    colab = sys.modules.get("google.colab")
    binder = site and "BINDER_REPO_URL" in os.environ
    if not top and (colab or binder):
        if site:
            archive = urlopen(site + "{zip}").read()
        else:
            print("Choose {zip}, from the site.")
            [archive] = colab.files.upload().values()
        top = folders[-1]
        ZipFile(io.BytesIO(archive)).extractall(top)
    if top:
        sys.path.insert(0, str(top))
    elif not any(map(has_code, sys.path)):
        raise ImportError(
            "This notebook needs its library. Download "
            f"{{site}}{zip}, which is in the download "
            "menu of the chapter's page. Unzip it, and open "
            "the notebook from there."
        )
    if article:
        from gamemath.notebook import exercises
        from gamemath.notebook.claims import articles

        articles.named(article).enter()
        exercises.fold_answers()


_set_up(
    article={article},
    site={site},
)"""


def source(report: Report, key: str) -> str:
    """The cell's code. It holds the article's key, and the site's address once there is one."""
    site = json.dumps(report.baseurl, ensure_ascii=False)
    return SOURCE.format(article=json.dumps(key), site=site, zip=NOTEBOOKS)


def _tags(cell: Any) -> set[str]:
    return set(cell.metadata.get("tags", ()))


def _new_cell(notebook: Any, id: str, code: str, *tags: str) -> Any:
    cell = nbformat.v4.new_code_cell(code, metadata={"tags": list(tags)}, id=id)
    if notebook.nbformat_minor < 5:  # cells had no ids before
        del cell["id"]
    return cell


def _cell(notebook: Any, tag: str, code: str) -> Any:
    """A folded cell that the site leaves out. It takes the place of any earlier one of its tag."""
    notebook.cells = [other for other in notebook.cells if tag not in _tags(other)]
    return _new_cell(notebook, tag, code, tag, "remove-cell")


def _prepare_exercises(notebook: Any) -> None:
    """Head each solution, and put an empty cell before it unless the exercise has a cell."""
    cells: list[Any] = []
    taken = {cell.get("id") for cell in notebook.cells}
    free_ids = (id for n in count(1) if (id := f"exercise-{n}") not in taken)
    for cell in notebook.cells:
        if cell.cell_type == "code" and "solution" in _tags(cell):
            if not (cells and _tags(cells[-1]) & {"exercise", "solution"}):
                cells.append(_new_cell(notebook, next(free_ids), "", "exercise"))
            # A cell magic, such as %%time, has to stay on the first line.
            if not cell.source.startswith((f"{HEADING}\n", "%%")):
                cell.source = f"{HEADING}\n{cell.source}"
        cells.append(cell)
    notebook.cells = cells


def prepare(report: Report, notebook: Any, key: str) -> None:
    """Give a chapter the cells that we write, and fold in JupyterLab what the site folds."""
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    _prepare_exercises(notebook)
    first = _cell(notebook, TAG, source(report, key))
    code = [place for place, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    if code:
        notebook.cells.insert(code[0], first)
    last = _cell(notebook, "recap", RECAP)
    if any("parameters" in _tags(cell) for cell in notebook.cells):
        notebook.cells.append(last)
    for cell in notebook.cells:
        if cell.cell_type == "code" and _tags(cell) & FOLDED:
            cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
