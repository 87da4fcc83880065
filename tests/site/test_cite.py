"""Copying a citation, and putting it into a paper."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect
from pybtex.database import parse_string
from pypdf import PdfReader

from gamemath import __version__
from gamemath.notebook.claims import Claim, new, render, snapshot
from gamemath.report import Report
from gamemath.site import cite

LEDGER = "book/reference/ledger.html"
CLIPBOARD = ["clipboard-read", "clipboard-write"]
# Press this button on every claim, and return what each copied.
COPY_ALL = """(name) => {
  const copied = {};
  for (const card of document.querySelectorAll(".claim")) {
    navigator.clipboard.writeText = async (text) => (copied[card.id] = text);
    [...card.querySelectorAll("button")].find((button) => button.textContent === name).click();
  }
  return copied;
}"""
PAPER = r"""\documentclass{article}
\begin{document}\raggedright\nocite{*}\bibliographystyle{plain}\bibliography{claims}\end{document}
"""


@pytest.fixture
def typeset(tmp_path):
    """Put BibTeX entries into a paper that loads no package, and return its text, unspaced."""
    if not (shutil.which("bibtex") and shutil.which("pdflatex")):
        pytest.skip("citations in a paper, because BibTeX or LaTeX is not installed")

    def run(entries):
        (tmp_path / "claims.bib").write_text("\n\n".join(entries), encoding="utf-8")
        (tmp_path / "paper.tex").write_text(PAPER, encoding="utf-8")
        latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"]
        for command in (latex, ["bibtex", "paper"], latex):
            done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
            assert done.returncode == 0 and "Warning--" not in done.stdout, done.stdout[-2000:]
        assert b"Missing character" not in (tmp_path / "paper.log").read_bytes()
        assert (tmp_path / "paper.bbl").read_bytes().count(b"\\bibitem") == len(entries)
        pages = PdfReader(tmp_path / "paper.pdf").pages
        return "".join("".join(page.extract_text().split()) for page in pages)

    return run


def test_the_buttons_copy_a_citation(visit):
    page = visit(LEDGER, permissions=CLIPBOARD)
    card, copied = page.locator('[id="risk.attack_wins"]'), []
    for name in ("Copy citation", "Copy BibTeX"):
        card.get_by_role("button", name=name).press("Enter")
        expect(card.locator(".copied[role=status]")).to_have_text("Copied")
        copied.append(page.evaluate("navigator.clipboard.readText()"))
    text, entry = copied[0], parse_string(copied[1], "bibtex").entries["gamemath:risk.attack_wins"]
    assert all(part in text for part in ("risk.attack_wins", "3667/7776", "truncated", __version__))
    assert all(
        part in entry.fields["note"] for part in (r"risk.attack\_wins", r"47.15\%", __version__)
    )
    assert entry.fields["url"] == f"{page.url}#risk.attack_wins"

    texts = page.evaluate(COPY_ALL, "Copy citation")
    assert "against 10: 56.76%." in texts["risk.conquest_10_v_10"]
    assert "on Risk (article: Menachem Rose" in texts["risk.conquest_10_v_10"]
    assert re.search(r"Sun Quan in place \d+ and Zhen Ji in place \d", texts["cards.duel_places"])
    assert "infer" in texts["decks.total_one_of_each"]
    on_page = page.evaluate(
        """[...document.querySelectorAll(".claim")].map((card) => [card.id,
          [...card.querySelectorAll(".facts b")].slice(0, 2).map((value) => value.textContent),
          card.querySelector(".remark")?.textContent ?? ""])"""
    )
    for id, values, caveat in on_page:
        assert all(part in texts[id] for part in (*values, caveat)) and "](#" not in texts[id]
        assert texts[id].endswith(f" {page.url}#{id}")


def test_every_claim_goes_through_bibtex_and_latex(visit, typeset):
    entries = visit(LEDGER).evaluate(COPY_ALL, "Copy BibTeX")
    assert entries.keys() == snapshot().keys()
    paper = typeset([*entries.values()])
    assert "against10:56.76%" in paper and "ledger.html#risk.conquest_10_v_10" in paper


@pytest.mark.slow
def test_any_title_author_and_wording_is_typeset_as_it_reads(unbuilt, typeset):
    unbuilt.edit("_config.yml", "A Team", "Lü and Sons, Ltd; R&D")
    words = "a_b #1 50% {x ^y ~z \\input{none} <3 x² ≤ √π − ¾"
    record = new("dice.odd", words, int, note="Near [one](#dice.seven).").record(1)
    cited = cite.citation(Report.at(unbuilt.root), record)
    assert cited["text"].startswith("Lü and Sons, Ltd; R&D (") and "Near one." in cited["text"]
    paper = typeset([cited["bibtex"] + "}"])
    assert all(part in paper for part in ("andSons,LtdandR&D", "Dice&Co", "#150%{x", "<3x2≤"))


def test_from_disk_a_citation_has_the_sites_address_or_says_that_there_is_none(visit, small):
    page = visit((small.root / "_site" / LEDGER).as_uri(), permissions=CLIPBOARD)
    text = page.evaluate(COPY_ALL, "Copy citation")["dice.seven"]
    assert text.startswith("A Team (") and "Dice & Co" in text and "file:" not in text
    assert text.endswith(f"Offline copy, {LEDGER}#dice.seven")
    expect(page.locator(".copied").last).to_contain_text("no web address")
    entry = parse_string(page.evaluate(COPY_ALL, "Copy BibTeX")["dice.seven"], "bibtex").entries
    assert "Offline copy" in entry["gamemath:dice.seven"].fields["howpublished"]

    tools = page.locator('[id="dice.seven"] .tools')
    tools.evaluate("(tools) => (tools.dataset.site = 'https://example.org/book/')")
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject() }")
    tools.get_by_role("button", name="Copy citation").click()
    box = page.get_by_label("The citation")
    expect(box).to_be_focused()
    assert box.input_value().endswith(f" https://example.org/book/{LEDGER}#dice.seven")


@pytest.mark.parametrize(
    ("value", "printed", "shown"),
    [
        ("3667/7776", None, "3667/7776 ≈ 47.16%"),
        ("3667/7776", "47.158%", "3667/7776 ≈ 47.158%"),
        ("56754960001/100000000000", None, "56.75%"),
        ("0.064, 0.553", None, "6.4%, 55.3%"),
        ("1/8", None, "1/8 = 12.5%"),
        ("0.00002246", None, "0.00225%"),
        ("0.99999", None, "99.999%"),
        ("0", None, "0%"),
    ],
)
def test_a_page_shows_a_percentage_to_two_decimals_unless_it_needs_more(value, printed, shown):
    record = Claim("a.b", "", "", printed or "1%", int, percent=True).record(value)
    assert render.facts(record, brief=True)["regenerated"] == shown
