"""The Sphinx extension: check every document that Sphinx reads, then run its notebooks."""

from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from gamemath import BuildError
from gamemath.guard import checks, documents, refuse, regenerating, stopping
from gamemath.guard.documents import Block
from gamemath.guard.guard import Guard
from gamemath.guard.notebooks import counted
from gamemath.report import Report, in_utf8

say = partial(print, flush=True)  # and not Sphinx's log, which a quiet build hides
_guards: WeakKeyDictionary[Sphinx, Guard] = WeakKeyDictionary()


def guard_of(app: Sphinx) -> Guard:
    """The guard of a build."""
    if app not in _guards:
        _guards[app] = Guard(Report.at(app.srcdir))
    return _guards[app]


def parsed(env: Any) -> dict[str, list[Block]]:
    """The blocks of each page that has been read, by its source file."""
    return vars(env).setdefault("gamemath_blocks", {})


class ReadBlocks(SphinxTransform):
    """Keep a document's blocks, before any link is resolved or any quotation mark is curled."""

    default_priority = 230

    def apply(self, **_: Any) -> None:
        root = Path(self.env.srcdir)
        page = Path(self.env.doc2path(self.env.docname)).relative_to(root).as_posix()
        if Path(self.document["source"]) != root / page:
            return  # a fragment that another extension parses for itself
        parsed(self.env)[page] = documents.blocks(self.document, root)
        containers = self.document.findall(nodes.container)
        if not page.endswith(".ipynb") and any("nb_element" in node for node in containers):
            with stopping():
                refuse(f"{page} has code cells, and only those of an .ipynb file can be checked")


def _configure(app: Sphinx, config: Any) -> None:
    config.nb_execution_mode = "off"  # pages come from the committed outputs


def _compare_claims(guard: Guard) -> None:
    """Plain `jupyter-book build` runs the claims in the locale's encoding, and `accept` never."""
    try:
        regenerating.compare(guard.report, guard.today)
    except BuildError as error:
        if in_utf8():
            raise
        remedy = 'If a claim reads a file, pass encoding="utf-8" there, or set PYTHONUTF8=1.'
        raise BuildError(f"{error}\n{remedy}") from None


def _start(app: Sphinx, env: Any, *_: Any) -> list[str]:
    """Start the chapters, check the claims, and have Sphinx read every page.

    It would skip an unchanged one, although what that is tied to may have changed.
    """
    parsed(env).clear()
    guard = guard_of(app)
    files = (Path(env.doc2path(name, False)) for name in sorted(env.found_docs))
    with stopping():
        found = [file.as_posix() for file in files if file.suffix == ".ipynb"]
        guard.start(dict.fromkeys([*guard.report.chapters(), *found]))
        say("Regenerating the claims")
        _compare_claims(guard)
    return sorted(env.found_docs)


def _merge(app: Sphinx, env: Any, docnames: Any, other: Any) -> None:
    parsed(env).update(parsed(other))


def _check(app: Sphinx, env: Any) -> None:
    guard = guard_of(app)
    pages = checks.readme(guard.report) | parsed(env)
    with stopping():
        say(f"Checking {counted(pages, 'page')} against {counted(guard.today.records, 'claim')}")
        keys = guard.report.articles
        if found := checks.problems(guard.report, pages, guard.committed, guard.today, keys):
            refuse("The text and the results disagree.", *found)
        guard.finish(say)


def setup(app: Sphinx) -> dict[str, Any]:
    """Connect the guard, ahead of the extensions that write its results into the pages."""
    app.add_transform(ReadBlocks)
    app.connect("config-inited", _configure)
    app.connect("env-get-outdated", _start, priority=100)
    app.connect("build-finished", lambda app, _: guard_of(app).workers.stop())
    app.connect("env-merge-info", _merge)
    app.connect("env-updated", _check, priority=100)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
