"""Ties, plain numbers and findings, in pieces of Markdown."""

import random
from fractions import Fraction
from pathlib import Path

import pytest

from gamemath.guard import checks, documents, prose
from gamemath.guard.facts import Facts
from gamemath.notebook.claims.claim import Result
from gamemath.notebook.ties.numerals import CARDINALS, numerals

CLAIMS = {
    "risk.attack_wins": {"value": "3667/7776", "printed": "47.15%"},
    "risk.rolls": {"value": "7776", "printed": "7776"},
    "risk.needed": {"value": "10, 14, 18"},
    "risk.even_from": {"value": "5"},
    "risk.formula": {"value": "true"},
    "decks.total": {"value": "772285817067", "printed": "11,668,289,075,847"},
    "decks.twelve": {"value": "false", "printed": "almost twelve trillion decks"},
    "loot.threshold": {"value": "939200"},
    "loot.rounded": {"value": "0.12346", "places": 4},
    "loot.hundreds": {"value": "939249.6", "places": -2},
    "risk.seven": {"value": "1/6"},
    "loot.advice": {"value": "true", "printed": "Attack from 800,000 to 900,000"},
    "cards.leader": {"value": "Sima Yi"},
    "cards.best": {"value": "Sima Yi, Guo Jia"},
}
VALUES = {
    "book/a/one.ipynb": {
        "share": ["2/9"],
        "gain": ["-0.25"],
        "rank": ["3"],
        "fits": ["true"],
        "float": ["0.166667"],
    },
    "book/a/two.ipynb": {"share": ["1/2"]},
}
RESULTS = {
    id: Result(row["value"].split(", "), row.get("places"), row.get("printed", ""))
    for id, row in CLAIMS.items()
}
FACTS = Facts(["risk", "decks", "loot", "cards"], RESULTS, VALUES)
PAGE = "book/a/one.ipynb"


def problems(text):
    ((_, blocks),) = documents.from_markdown({"page.md": text}, Path.cwd())
    return list(prose.in_pages({PAGE: blocks}, FACTS))


@pytest.mark.parametrize(
    ("good", "stale"),
    [
        ("[47.16%](#risk.attack_wins)", "[47.15%](#risk.attack_wins)"),
        ("[47 per cent](#risk.attack_wins)", "[47](#risk.attack_wins)"),
        ('[47.15%](#risk.attack_wins "as printed")', '[47.16%](#risk.attack_wins "as printed")'),
        ("[772 billion](a/b.ipynb#decks.total)", "[11,668,289,075,847](a/b.ipynb#decks.total)"),
        (r"[$7.7\times10^{11}$](#decks.total)", r"[$7.7\times10^{12}$](#decks.total)"),
        ("[939,000](#loot.threshold)", "[940,000](#loot.threshold)"),
        ("[939k](#loot.threshold)", "[939M](#loot.threshold)"),
        ("[10, 14 or 18](#risk.needed)", "[18, 14 or 10](#risk.needed)"),
        ("[10, 14 or 18](#risk.needed)", "[10 or 18](#risk.needed)"),
        ('[14](#risk.needed "item 2")', '[18](#risk.needed "item 2")'),
        ('[fourteen](#risk.needed "item 2")', "[14](#risk.needed)"),
        ('[18](#risk.needed "item 3")', '[18](#risk.needed "item 4")'),
        ("[5](#risk.even_from)", "[4](#risk.even_from)"),
        ("[five](#risk.even_from)", "[four](#risk.even_from)"),
        ("[5](#risk.even_from)", '[5](#risk.even_from "roughly")'),
        ("[Sima Yi](#cards.leader)", "[Guo Jia](#cards.leader)"),
        ("[Sima Yi and Guo Jia](#cards.best)", "[Guo Jia and Sima Yi](#cards.best)"),
        ('[right](#risk.formula "holds")', '[right](#decks.twelve "holds")'),
        ('[wrong](#decks.twelve "does not hold")', "[wrong](#decks.twelve)"),
        ('[right](#risk.formula "holds")', '[right](#risk.rolls "holds")'),
        ('[right](#risk.formula "holds")', '[right in 99%](#risk.formula "holds")'),
        (
            '[800,000 and 900,000](#loot.advice "as printed")',
            '[900,000 and 900,000](#loot.advice "as printed")',
        ),
        ('[900k](#loot.advice "as printed, item 2")', '[900,000](#loot.advice "as printed")'),
        (
            '[almost twelve trillion](#decks.twelve "as printed")',
            '[almost eleven trillion](#decks.twelve "as printed")',
        ),
        ('[attack from](#loot.advice "as printed")', '[tack](#loot.advice "as printed")'),
        ("[7776](#risk.rolls)", "[7776](#risk.no_such_claim)"),
        ("[7776](#risk.rolls)", "[7776](#rsk.rolls)"),
        (r"[$\frac{2}{9}$](#value.share)", r"[$\frac{2}{8}$](#value.share)"),
        ("[half](two.ipynb#value.share)", "[half](#value.share)"),
        ("[−0.25](#value.gain)", "[0.25](#value.gain)"),
        ("[third](#value.rank)", "[a third](#value.rank)"),
        ("[3](#value.rank)", "[3](#value.missing)"),
        ("Table 5 has `2223` in it", "Table 5 has 2223 in it"),
        ("Tables 3 and 4, Part 2", "Table 3.5%"),
        ("[12.3%](#loot.rounded)", "[12.4%](#loot.rounded)"),
        ("[12.35%](#loot.rounded)", "[12.346%](#loot.rounded)"),
        ("[939,200](#loot.hundreds)", "[939,250](#loot.hundreds)"),
        ("[0.166667](#value.float)", "[0.16666700](#value.float)"),
        ("[16.67](#risk.seven)%", "[0.1667](#risk.seven)%"),
        ("[16.67](#risk.seven) per cent", "−[16.67%](#risk.seven)"),
        ("−[0.25](#value.gain)", "−[−0.25](#value.rank)"),
        ("[772](#decks.total) billion", "[772](#decks.total) million"),
        ("[3](#value.rank)-[5](#risk.even_from)", "[3](#value.rank) to -[5](#risk.even_from)"),
        ("[5 m](#risk.even_from)", "[5m](#risk.even_from)"),
        ("[1 in 6](#risk.seven)", "[1 in 7](#risk.seven)"),
        ("[two rolls out of ten](#risk.seven)", "[three rolls out of ten](#risk.seven)"),
        ("a 6 or six\n<!-- plain: 6 -->", "a 6 or 600%\n<!-- plain: 6 -->"),
        ("5 million\n<!-- plain: 5 million -->", "5 million or 5\n<!-- plain: 5 million -->"),
        ("In 2018 it won\n<!-- plain: 2018 -->", "In 2018 of the rolls it won"),
        ("Exercise 9", "Exercise 9M"),
        ("Part 9", "Part 9 million"),
        ("Tan (1997) said $p_0$", r"Tan said $\frac{3667}{6^5}$"),
        ("Tan (1997)", "Tan (2223)"),
        ("about five in all", "about 5 in all"),
        ("about five in all", "about five per cent in all"),
        ("ten of them", "eleven of them"),
        ("[2018](https://example.org)", "[2018](other.md)"),
        ("about 5 in all\n<!-- plain: 5 -->", "about 5 or 5% in all\n<!-- plain: 5 -->"),
        ("4 or 6\n<!-- plain: 4 6 -->", "6 or 6\n<!-- plain: 4 6 -->"),
        ("a 6\n\n<!-- plain: 6 -->", "a 6\n\n<!-- plain: 6 -->\n\nanother 6"),
        ("- 6 <!-- plain: 6 -->\n- more", "- 6\n- 6\n  <!-- plain: 6 -->"),
        ("1. first\n2. second", "2224. first"),
        ('[**It fits.**](#value.fits "holds")', "**It fits.**"),
        ("**From [5](#risk.even_from) up.**", "**From [there](other.md) up.**"),
        ("<i>It fits.</i>", "<b>It fits.</b>"),
    ],
)
def test_a_stale_number_is_caught(good, stale):
    assert problems(good) == []
    assert len(problems(stale)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "As shown (Osborne, 2003; Tan et al., 1997a, p. 12), and by Koole (1994, pp. 3–14)",
        "Fig. 2, Figure 2.1b, Section 11.2, § 4, Eq. (3) and Theorem 1.2",
        "Python 3.11 and version 2.4, posted on 21 May 2013. In 2020 it was reprinted",
        r"$A^{-1}$, $x^2$, $1 - p$, R² and a 95% confidence interval",
        "doi:10.1080/0025570X.2003.11953165, vol. 76, no. 2, from the 1990s",
    ],
)
def test_scholarly_text_needs_no_declaration(text):
    assert problems(text) == []


@pytest.mark.parametrize(
    "text",
    [
        *[".99", "9M", "3e9", "x15", "£775", "６", "⅔", "6⁵", "twenty-five", "a dozen", "twelfth"],
        "9*9*",
        "&#57;",
        r"$\approx9$",
        "$$9$$",
        "# Top 9",
        "> 9",
        "| a |\n|---|\n| 9 |",
        "![9 wins](a.png)",
        '[here](other.md "9 wins")',
        "<div>9</div>",
        '<img alt="9">',
        '<ol start="9"><li>x</li></ol>',
        "Note[^a]\n\n[^a]: 9",
    ],
)
def test_no_spelling_or_markup_hides_a_number(text):
    (found,) = problems(text)
    assert "nothing supports" in found


def spelt(n):
    words = {value: word for word, value in CARDINALS.items()}
    for size, word in [(10**6, "million"), (1000, "thousand"), (100, "hundred")]:
        if n >= size:
            count, rest = divmod(n, size)
            joint = " and " if rest < 100 else " "
            return f"{spelt(count)} {word}" + (joint + spelt(rest) if rest else "")
    return words.get(n) or f"{words[n - n % 10]}-{words[n % 10]}"


@pytest.mark.parametrize(
    "text",
    [
        "[$3](#value.rank) pays [$5](#risk.even_from)",
        "[$3](#value.rank), or US$ in all",
        "In US$, [$3](#value.rank)",
    ],
)
def test_two_dollar_signs_get_a_hint_that_works(text):
    (found,) = problems(text)
    assert found.endswith(r"write money as \$25")
    assert problems(text.replace("$", r"\$")) == []


def test_any_whole_number_reads_the_same_in_words_and_in_digits():
    rng = random.Random(1)
    for n in [*range(130), *(rng.randrange(10 ** rng.randint(3, 9)) for _ in range(300))]:
        assert [x.value for x in numerals(f"Take {spelt(n)}, or {n:,}.")] == [n, n]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("5-7 and −2", [5, 7, -2]),
        ("two and three", [2, 3]),
        ("half a million", [500_000]),
        ("three quarters", [Fraction(3, 4)]),
        ("the twenty-first", [21]),
        ("someone often weighted", []),
        ("version 1.0.0 of 2026-12-25", []),
    ],
)
def test_where_numbers_start_and_end(text, values):
    assert [number.value for number in numerals(text)] == values


@pytest.mark.parametrize(
    ("note", "count"),
    [
        ("With 3 dice, 60 bases, 84 cards and 1100 gold", 0),
        ("It comes to [7776](#risk.rolls)", 0),
        ("It comes to [7777](#risk.rolls)", 1),
        ("It comes to 7776", 1),
    ],
)
def test_a_note_gives_a_result_only_as_a_tie(note, count):
    rows = {
        "loot.cost": {"value": "1100", "verdict": "input"},
        "loot.mean": {"value": "1", "verdict": "new", "about": "Of 60 bases", "note": note},
    }
    found = list(checks.in_notes(Path.cwd(), rows, ["84"], FACTS))
    assert len(found) == count and all("the note on loot.mean" in line for line in found)
