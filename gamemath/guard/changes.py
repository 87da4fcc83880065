"""Which claims and values have changed since `accept --text` last brought the text up to date.

An `accept` without `--text` overwrites the old values. So it leaves the names of those that it
changed in `_build`, for the next `--text`. If that list is lost, their ties are left to a person.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from gamemath.guard import chapters
from gamemath.guard.facts import Facts
from gamemath.guard.notebooks import Notebook
from gamemath.guard.regenerating import Today
from gamemath.notebook import writing
from gamemath.notebook.claims.articles import Article
from gamemath.report import Report

FILE = "_build/changed-values.json"


def of_claims(articles: Iterable[Article], today: Today) -> Iterator[str]:
    """The id of each claim whose value is not the one in its snapshot."""
    old = {id: row for article in articles for id, row in article.snapshot().items()}
    return (id for id, row in today.records.items() if row["value"] != old.get(id, {}).get("value"))


def _name(chapter: str, value: str) -> str:
    return f"{chapter}#value.{value}"


def of_values(before: Mapping[str, Notebook], after: Mapping[str, Notebook]) -> Iterator[str]:
    """The name of each value of these chapters that is not the one in their saved outputs."""
    for chapter, notebook in after.items():
        old, new = chapters.values(before[chapter]), chapters.values(notebook)
        yield from (_name(chapter, value) for value in new if new[value] != old.get(value))


def among(facts: Facts, changed: set[str]) -> Facts:
    """Only those facts that have changed."""
    claims = {id: result for id, result in facts.claims.items() if id in changed}
    values = {
        chapter: {value: items for value, items in own.items() if _name(chapter, value) in changed}
        for chapter, own in facts.values.items()
    }
    return Facts(facts.keys, claims, values)


def recall(report: Report) -> set[str]:
    """What an earlier `accept` changed, and no `--text` has followed."""
    try:
        return set(json.loads((report.root / FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return set()


def remember(report: Report, changed: set[str]) -> None:
    """Keep these names for the next `accept --text`, if there is room for them."""
    with suppress(OSError):
        (report.root / FILE).parent.mkdir(exist_ok=True)
        writing.replace({report.root / FILE: json.dumps(sorted(changed)).encode()})
