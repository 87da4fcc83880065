"""End a chapter that a reader has rerun by saying what has become of its text."""

import json
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

from gamemath.notebook import records
from gamemath.notebook.claims import articles, rerun
from gamemath.notebook.claims.claim import Result
from gamemath.notebook.claims.numbers import items
from gamemath.notebook.output import emit
from gamemath.notebook.ties import markdown


def _plain(sentence: str) -> str:
    words = markdown.LINK.sub(lambda found: found["text"], sentence)
    return " ".join(re.sub(r"<!--.*?-->|\*", "", words).split()).lstrip("-# ")


def _now(stale: list[markdown.Stale]) -> str:
    """The reader's values, to follow a sentence into which they cannot safely be put."""
    values = [
        f"{_plain(tie.link['text'])} is now {tie.words or tie.now}" for tie in stale if tie.now
    ]
    return f" ({'; '.join(values)})" if values else ""


def _text_of(chapter: str) -> Iterator[str]:
    """The Markdown cells of a chapter, as it was published."""
    key, _, stem = chapter.partition(".")
    name = f"{stem}.ipynb"
    file = next(articles.named(key).folder.rglob(name), Path(name))
    for cell in json.loads(file.read_bytes())["cells"]:
        if cell["cell_type"] == "markdown":
            yield "".join(cell["source"])


def results(run: rerun.Run) -> dict[str, Result]:
    """What a run has found so far, its parameters too, by the target that a tie gives."""
    yours = {f"value.{name}": Result(items(run.variables.get(name))) for name in run.published}
    return {f"#{anchor}": result for anchor, result in (yours | run.results).items()}


def _sections(run: rerun.Run) -> dict[str, list[str]]:
    """The sentences to recap, under their headings."""
    found = results(run)
    false, updated, others = list(run.withdrawn), [], 0
    for source in _text_of(run.chapter):
        for sentence in markdown.sentences(source):
            stale = markdown.stale(sentence, found.get)
            if not all(tie.words for tie in stale):
                false.append(_plain(sentence) + _now(stale))
            elif "**" in sentence and any(t["target"] in found for t in markdown.links(sentence)):
                updated.append(_plain(markdown.mended(sentence, stale)))
            elif stale:
                others += 1
    rest = [f"Other sentences have other numbers now ({others}): see the outputs beside them."]
    return {
        "These sentences no longer hold": false,
        "The main sentences, with your numbers in place (their other words are not checked)": [
            *updated,
            *(rest if others else []),
        ],
    }


def recap() -> None:
    """With other parameters, list the sentences that no longer hold, and update the bold ones.

    With the published parameters it shows nothing. `gamemath accept` puts it in the last cell.
    """
    if not (changes := rerun.changed()):
        return
    lines = [f"Recap. {changes}."]
    markup = f"<h3>Recap</h3><p>{escape(changes)}.</p>"
    for heading, found in _sections(rerun.current).items():
        if listed := list(dict.fromkeys(found)):
            lines += [f"{heading}:", *(f"- {sentence}" for sentence in listed)]
            bullets = "".join(f"<li>{escape(sentence)}</li>" for sentence in listed)
            markup += f"<p><b>{heading}</b></p><ul>{bullets}</ul>"
    emit("\n".join(lines), {"text/html": markup}, records.OTHER)
