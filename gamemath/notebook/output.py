"""Send an output to the notebook, with the record that tells the publishing tools what it is."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

from gamemath.notebook import records

# While a chapter runs in the page, this takes each output's text and record.
listener: Callable[[str, records.About], None] | None = None


def in_notebook() -> bool:
    """Whether the code runs under IPython, which can show more than text."""
    try:
        from IPython import get_ipython
    except ImportError:
        return False
    return get_ipython() is not None


def anchors(names: Iterable[str]) -> str:
    """Markup that shows nothing, for the text's links to land on in JupyterLab."""
    return "".join(f'<span id="{escape(name)}"></span>' for name in names)


def emit(text: str, rich: dict[str, str], record: records.About, **metadata: Any) -> None:
    """Show `rich`, by MIME type, beside the `text` that nbval compares and a script prints."""
    if listener:
        listener(text, record)
    elif not in_notebook():
        print(text)
    else:
        from IPython.display import display

        bundle = {"text/plain": text} | rich
        display(bundle, metadata={records.KEY: record} | metadata, raw=True)
