"""Highlight whole files with Pygments, line by line, and link each call to its function."""

import re
from collections.abc import Mapping
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer, TextLexer, TOMLLexer

LEXERS = {".py": PythonLexer, ".toml": TOMLLexer}
# As Pygments writes a call: a name (class "n"), and then punctuation ("p") that opens a bracket.
CALL = re.compile(r'<span class="n">(\w+)</span>(?=<span class="p">\()')


def lines(text: str, suffix: str, definitions: Mapping[str, str]) -> list[str]:
    r"""Each line as HTML. A call of a function in `definitions` links to its address there.

    >>> lines("\nf()\n# f() < 1\n", ".py", {"f": "#f"})
    ['', '<a href="#f">f</a><span class="p">()</span>', '<span class="c1"># f() &lt; 1</span>']
    """

    def link(call: re.Match[str]) -> str:
        address = definitions.get(call[1])
        return f'<a href="{escape(address)}">{call[1]}</a>' if address else call[0]

    lexer = LEXERS.get(suffix, TextLexer)(stripnl=False)  # blank lines keep their numbers
    markup = highlight(text, lexer, HtmlFormatter(nowrap=True))
    return CALL.sub(link, markup).removesuffix("\n").split("\n")
