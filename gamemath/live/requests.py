"""What the page asks of its Python: an explorer's answer, a claim regenerated, or a chapter run."""

import importlib
import json
import sys
from collections.abc import Callable
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from gamemath.live import answers
from gamemath.notebook.claims import articles, ledger, render
from gamemath.notebook.explorers import Upload, explorers

_article = cache(articles.named)
_chapter: Any = None  # the run that Edit and run has under way


def install_on_import(install: Callable[[str], bool]) -> None:
    """Offer `install` each package that an import does not find, and look again if it took it."""

    class LastResort:
        def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
            if not install(name):
                return None
            importlib.invalidate_caches()
            return PathFinder.find_spec(name)

    sys.meta_path.append(LastResort())


def _regenerate(id: str) -> dict[str, Any]:
    article = _article(id.partition(".")[0])
    record, published = ledger.recomputed(article.claims()[id]), article.snapshot()[id]
    here, there = render.in_words(record), render.in_words(record | {"value": published["value"]})
    changes = dict(ledger.differences({id: published}, [record], ledger.RESULT))
    if not changes:
        text = f"✓ In your browser: {here}. The same as published here."
    else:
        detail = f"Its {changes[id]}" if here == there else f"Published here: {there}"
        text = f"✗ In your browser: {here}. {detail}."
    text = f"{text} {render.not_replayed(record)}".rstrip()
    return {"same": not changes, "stored": bool(record["stored"]), "text": text}


def _explore(article: str, explorer: str, texts: dict[str, str], files: list[Any]) -> Any:
    uploads = {key: Upload(name, bytes(data)) for key, name, data in files}
    try:
        return answers.answer(explorers(_article(article))[explorer], texts, **uploads)
    except Exception as error:  # Python is still sound, so the reader can try other values
        return f"That could not be computed ({type(error).__name__}: {error})."


def _is_the_reports(module: Any) -> bool:
    about = getattr(module, "__dict__", {})
    places = [about.get("__file__") or "", *about.get("__path__", ())]
    return any(Path(place).is_relative_to(articles.CODE) for place in places)


def _start_chapter(article: str, folder: str) -> None:
    """Begin a run on fresh modules, since the last run's code may have changed them.

    A chapter has a Python to itself, so this disturbs no explorer and no claim.
    """
    global _chapter
    for name in [name for name, module in sys.modules.copy().items() if _is_the_reports(module)]:
        del sys.modules[name]
    if str(articles.CODE) not in sys.path:  # the run will leave this folder for the chapter's
        sys.path.append(str(articles.CODE))
    sys.dont_write_bytecode = False  # so that they are compiled only once
    _chapter = importlib.import_module("gamemath.live.cells").Chapter(article, folder)


def reply(request: dict[str, Any]) -> str:
    """The reply to one request, as JSON."""
    answer: Any = None
    if "claim" in request:
        answer = _regenerate(request["claim"])
    elif "chapter" in request:
        _start_chapter(**request["chapter"])
    elif "cell" in request:
        answer = _chapter.cell(**request["cell"])
    elif "prose" in request:
        answer = _chapter.prose(request["prose"])
    else:
        answer = _explore(**request)
    return json.dumps(answer)
