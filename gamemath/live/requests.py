"""What the page asks of the Python in its worker: an explorer's answer, or a claim regenerated."""

import importlib
import json
import sys
from collections.abc import Callable
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from gamemath.live import answers
from gamemath.notebook.claims import articles, ledger, render
from gamemath.notebook.explorers import Upload, explorers

_article = cache(articles.named)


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


def reply(request: dict[str, Any]) -> str:
    """The reply to one request, as JSON."""
    return json.dumps(_regenerate(request["claim"]) if "claim" in request else _explore(**request))
