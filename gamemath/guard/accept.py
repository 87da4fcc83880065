"""`gamemath accept`: make today's claims and outputs the expected ones, and say what to reread."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import nbformat
from markdown_it import MarkdownIt

from gamemath import BuildError, live
from gamemath.guard import checks, lint, notebooks, regenerating, rewriting, running
from gamemath.guard.facts import Facts
from gamemath.guard.notebooks import Notebook, Say
from gamemath.guard.regenerating import Today
from gamemath.guard.workers import Workers
from gamemath.notebook.claims import ledger
from gamemath.notebook.claims.articles import Article
from gamemath.notebook.stored import stamps
from gamemath.report import Report


def _chapters(report: Report, paths: Iterable[Path | str]) -> Iterator[str]:
    for given in paths:
        path = Path(given).resolve()
        found = sorted(path.glob("*.ipynb")) if path.is_dir() else [path]
        if not (found and found[0].is_file() and found[0].suffix == ".ipynb"):
            raise ValueError(f"{given} is not a notebook, or a folder of them")
        if not path.is_relative_to(report.root):
            raise ValueError(f"{given} is not in the report at {report.root}")
        yield from (file.relative_to(report.root).as_posix() for file in found)


def _regenerate(articles: Sequence[Article]) -> Today:
    today = regenerating.regenerate(articles)
    if failed := [row for row in today.records.values() if row["verdict"] == "failed"]:
        raise BuildError("\n".join(f"claim {row['id']} {row['value']}" for row in failed))
    return today


def _record_claims(articles: Sequence[Article], today: Today, say: Say) -> None:
    for article in articles:
        rows = [row for row in today.records.values() if row["article"] == article.key]
        for id, what in ledger.differences(article.snapshot(), rows):
            say(f"{id}: {what}")
        ledger.write_snapshot(article, rows)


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


def _record_outputs(report: Report, before: dict[str, Notebook], say: Say) -> None:
    ready = {chapter: nbformat.from_dict(notebook) for chapter, notebook in before.items()}
    say(f"Running {notebooks.counted(ready, 'notebook')} and saving the outputs")
    with Workers() as workers:
        jobs = {}
        for chapter, notebook in ready.items():
            live.prepare(report, notebook, report.key_of(chapter))
            code, folder = notebooks.sources(notebook), (report.root / chapter).parent
            jobs[chapter] = workers.submit(partial(running.run, code, folder, False))
        for chapter, job in jobs.items():
            try:
                after = notebooks.filled(ready[chapter], job.get())
            except BuildError as error:
                raise BuildError(f"{chapter}: {error}") from None
            if notebooks.read(report, chapter) != before[chapter]:
                raise BuildError(f"{chapter} was edited while it ran; accept it again")
            notebooks.refuse_unsupported(report, {chapter: after})
            notebooks.write(report, chapter, after)
            say(f"  {chapter}")
            for prose in to_reread(ready[chapter], after):
                say(f"An output changed in this section of {chapter}. Reread it:")
                say(textwrap.indent(prose, "    | ", lambda _: True))


def _rewrite_notes(report: Report, articles: Sequence[Article], say: Say) -> None:
    """Notes can hold ties too. They are part of the snapshot, so they go first."""
    files = [(each.folder / "claims.py").relative_to(report.root).as_posix() for each in articles]
    rewriting.rewrite(report, files, Facts(report.articles, _regenerate(articles).results, {}), say)


def _rewrite_pages(report: Report, today: Today, say: Say) -> None:
    """Every page, since one may be tied to any article. Then list what is still untrue."""
    read = {chapter: notebooks.read(report, chapter) for chapter in report.chapters()}
    others = [*sorted(report.root.glob("book/**/*.md")), *report.root.glob(checks.README)]
    pages = [*report.pages(), *(file.relative_to(report.root).as_posix() for file in others)]
    rewriting.rewrite(report, dict.fromkeys(pages), checks.facts(report, today, read), say)
    if problems := lint(report):
        say("\n  ".join(["These need a person's words:", *problems]))
    else:
        say("The text agrees with the results.")


def accept(report: Report, paths: Sequence[Path | str], say: Say, *, text: bool = False) -> None:
    """Accept these notebooks, or folders of them, and their articles. With none, accept all.

    With `text`, also rewrite the tied numbers.
    """
    if report.shipped:
        raise ValueError("accept rewrites a report's sources, so it works only in a checkout")
    everything = report.articles
    chapters = list(dict.fromkeys(_chapters(report, paths))) or report.chapters()
    keys = set(map(report.key_of, chapters))
    articles = [article for key, article in everything.items() if key in keys or not paths]
    stamps.require_fresh(articles)
    for note in stamps.advice(articles):
        say(note)
    read = {chapter: notebooks.read(report, chapter) for chapter in chapters}
    notebooks.refuse_unsupported(report, read, saved=False)

    if text:
        _rewrite_notes(report, articles, say)
    today = _regenerate(articles)
    _record_claims(articles, today, say)
    _record_outputs(report, read, say)
    live.accept(report, articles, say)
    if text:
        _rewrite_pages(report, today, say)
