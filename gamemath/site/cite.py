"""A claim's citation, as text and as BibTeX. static/cite.js ends each with the link."""

import re
import unicodedata
from collections.abc import Sequence

from gamemath.notebook.claims import render
from gamemath.notebook.claims.claim import Record
from gamemath.notebook.claims.corrections import Correction
from gamemath.notes import plain
from gamemath.report import Report
from gamemath.site.authors import Author, authors

KINDS = {"new": "A new result, which is not in the article", "input": "An input of the article"}
# Only what LaTeX has without a package. It reads accented letters as they are.
MATHS = {
    **{"\\": r"\backslash", "{": r"\lbrace", "}": r"\rbrace", "~": r"\sim", "|": "|"},
    **{"<": "<", ">": ">", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx"},
    **{"−": "-", "×": r"\times", "÷": r"\div", "±": r"\pm", "·": r"\cdot", "√": r"\surd"},
    **{"→": r"\to", "∞": r"\infty", "∑": r"\sum"},
}
TEX = {mark: f"${command}$" for mark, command in MATHS.items()}
TEX |= {mark: f"\\{mark}" for mark in "%&$#_"} | {"^": r"\^{}", "\u202f": r"\,"}
TEX |= {"“": "``", "”": "''", "‘": "`", "’": "'", "–": "--", "—": "---"}


def _tex(mark: str) -> str:
    kind, _, base = unicodedata.decomposition(mark).partition(" ")
    if kind in ("<super>", "<sub>") and " " not in base:
        letter = chr(int(base, 16)).replace("−", "-")
        return f"${{}}{'^' if kind == '<super>' else '_'}{{{letter}}}$"
    if greek := re.fullmatch(r"GREEK SMALL LETTER (?!OMICRON)(\w+)", unicodedata.name(mark, "")):
        return f"$\\{greek[1].lower().replace('lamda', 'lambda')}$"
    return TEX.get(mark, mark)


def tex(text: str) -> str:
    r"""Text that LaTeX prints as it reads.

    >>> print(tex("3x² ≈ 5% of a_b"))
    3x${}^{2}$ $\approx$ 5\% of a\_b
    """
    return "".join(map(_tex, unicodedata.normalize("NFC", text)))


def _sentences(*parts: str) -> str:
    return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)


def finding(report: Report, record: Record, corrections: Sequence[Correction]) -> str:
    """A claim as its card has it: what it is about, its value, verdict, caveat and old values."""
    article, facts = report.articles[record["article"]], render.facts(record, brief=True)
    facts.pop(render.SLIP, None)
    values = "; ".join(f"{label} {value}" for label, value in facts.items())
    if record["verdict"] in KINDS:
        [values] = facts.values()
    source = "; ".join(filter(None, (article.source, record["where"])))
    return _sentences(
        f"Claim {record['id']}, on {article.title}" + (source and f" (article: {source})"),
        f"{record['about'].rstrip('.:')}: {values}",
        KINDS.get(record["verdict"], f"Verdict: {render.verdict(record)}"),
        plain(render.caveat(record)),
        render.corrected(record, corrections),
    )


def _bibtex_author(author: Author) -> str:
    """Braces keep a team's name in one piece."""
    return tex(str(author)) if author.given else f"{{{tex(author.name)}}}"


def citation(
    report: Report, record: Record, corrections: Sequence[Correction] = ()
) -> dict[str, str]:
    """The text, and the BibTeX entry up to its link."""
    names, year = authors(report), report.released[:4]
    found = finding(report, record, corrections)
    who = f"{'; '.join(map(str, names))} {year and f'({year})'}".strip()
    version = report.version and f"Version {report.version}"
    fields = {
        "author": " and ".join(map(_bibtex_author, names)),
        "title": f"{{{tex(report.title)}}}",  # the inner braces keep its capitals
        "year": year,
        "note": tex(_sentences(version, found).removesuffix(".")),
    }
    lines = "".join(f"  {name} = {{{text}}},\n" for name, text in fields.items() if text)
    return {
        "text": _sentences(who[:1].upper() + who[1:], report.title, version, found),
        "bibtex": f"@misc{{gamemath:{record['id']},\n{lines}",
    }
