"""A misread file gets a remark that names the row and the likely cause, and a clean one none."""

import re
from io import BytesIO
from itertools import accumulate

import numpy as np
import pytest
from openpyxl import Workbook

from lib import loot
from lib.loot import article

GOLD = [340_000, 712_000, 96_000, 505_000, 268_000, 833_000, 421_000, 187_000, 604_000]
SUM = sum(GOLD)  # 3,966,000


def lines(form, head="", gold=GOLD):
    rows = (form.format(n, i=i, k=n // 1000, other=n // 2 + 7) for i, n in enumerate(gold, 1))
    return head + "".join(row + "\n" for row in rows)


def remarks(text, **options):
    return "\n".join(loot.read_text(text, **options).remarks)


def with_subtotals(above=False):
    days = [GOLD[:3], GOLD[3:5], GOLD[5:]]
    return [n for day in days for n in ([sum(day), *day] if above else [*day, sum(day)])]


FAR = {
    "an extra zero": (lines("{}") + "4210000", r"row 10 \(4,210,000 gold\) is far above.*zero"),
    "one among poor bases": (lines("{k}00") + "833000", "row 10 .*far above the other bases\\."),
    "two extra zeros": (lines("{}") + "5050000\n7120000", "row 10 .* and row 11 .* far above"),
    "in full among thousands": (lines("{k}", "Gold (k)\n") + "733000", "row 11 .*game.*unit"),
    "a bare number among k": (lines("{k}k") + "733", "row 10 .*far below.*missing k"),
    "a date above": (lines("{}", "28.11\n"), r"row 1 \(28.11 gold\) is far below.*date"),
    "a year above a poor base": (lines("{}", "2026\n21000\n"), "row 1 .*far below.*date"),
    "a cut amount": (lines("{},", "gold,note\n") + "412,500", "row 11 .*far below.*comma"),
    "one line": ("340,120 712,455 196,900 505,310 268,777 833,640", "row 1, value 1 .*comma"),
    "a stuck row": (lines("{}") + "604000\n604000", "row 10 .* and row 11 .* same as the base"),
    "many in full": (lines("{k}k", gold=GOLD * 2) + "6M\n7M\n8M", "row 19 .*game"),
    "no gold": (lines("{}") + "0", r"row 10 \(0 gold\) is empty"),
}
SCALE = {
    "thousands": (lines("{k}"), "row 7 .*very little.*thousands=True"),
    "millions": ("0.34\n0.71\n0.1\n1.2\n0.27", "row 1 .*may be millions"),
    "cut decimals": ("gold (M),th\n1,3\n1,7\n2,1\n1,2\n1,4", "lost their decimals"),
    "levels": ("Oro,Value\n" + lines("{},{i}"), "wrong column"),
    "a digit too many": (lines("{}0"), "row 7 .*more than the game offers.*digits"),
}
CLIMBING = {
    "numbered": (lines("{i} {k}k", gold=GOLD[3:]), "climb from row 1 .* to row 6 .*numbering"),
    "a running total": (lines("{}", gold=accumulate(GOLD)), "climb .*running total"),
}
SUMMARIES = {
    "a total first": (lines("{}", f"{SUM}\n"), "row 1 .* sum of neighbouring rows"),
    "a rounded total": (lines("{k}k") + "3.97M", "row 10 .* sum of neighbouring rows"),
    "a rough total": (lines("{k}k") + "4M", "row 10 .* sum of neighbouring rows"),
    "subtotals": (lines("{}", gold=with_subtotals()), "row 4 .*row 7 .* sum of"),
    "subtotals above": (lines("{}", gold=with_subtotals(above=True)), "row 1 .*row 5 .* sum of"),
    "a stale total": (lines("{},", "gold,note\n") + "900000,total", "row 11 .*labelled as a total"),
    "a mean": (lines("{}") + f"{SUM / len(GOLD):.0f}", "row 10 .* the mean"),
    "extremes": (lines("{}") + "833000\n96000", "row 10 .* greatest.*\n.*row 11 .* least"),
    "a maximum": (lines("Mon,{}", "day,gold\n") + "Max,833000", "row 11 .* the greatest"),
    "a median first": (lines("May {i},{}", "day,gold\nMediana,421000\n"), "row 2 .* the median"),
}
UNREAD = {
    "a second column": (lines("{};{other}", "gold;\n"), "column 2 .*'170007' in row 2.*under"),
    "a second day": (lines("{},{other}", "gold,gold 2\n"), "column 2 .*headed 'gold 2'"),
    "a likelier heading": (lines("{other},{}", "Gold on offer,Loot\n"), "column 1 .*column=1"),
    "a foreign heading": (lines("{other},{}", "Oro,Loot\n"), "column 1 .*'Oro'"),
    "row names": (lines("{i}\t{other}\t{}\t", "Elixir\tGold\tNote\n"), "column 3 .*slipped"),
    "spaced headings": (lines("12 {} {other}", "Wall level Gold Elixir\n"), "column 2 .*slipped"),
    "pairs": (lines("{},{other}", "gold\n"), "row 2 .* may be two"),
    "above the header": (lines("x,{}", "Bob,512000\nname,gold\n"), "row 1 .*above the header"),
    "a base with a note": (lines("{}", "512000 dead base\n"), "row 1 .*512000.* a title"),
}
MISREAD = FAR | SCALE | CLIMBING | SUMMARIES | UNREAD


@pytest.mark.parametrize(("text", "remark"), MISREAD.values(), ids=MISREAD)
def test_a_misreading_is_remarked_on(text, remark):
    assert re.search(remark, remarks(text))


def test_thousands_chosen_for_amounts_in_full():
    assert "multiplied by 1,000" in remarks(lines("{}"), thousands=True)
    assert not remarks(lines("{k}"), thousands=True)


def test_a_sheet_that_went_unread():
    book = Workbook()
    for name, column in {"May": ["gold", *GOLD], "June": GOLD}.items():
        sheet = book.create_sheet(name)
        for cell in column:
            sheet.append([cell])
    book.save(file := BytesIO())
    assert "the sheet 'June' was not read" in loot.read_notes(file.getvalue()).remarks[0]
    assert not loot.read_notes(file.getvalue(), sheet="May").remarks


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (lines("{}", gold=article.GOLD), {}),
        (lines("{k}", gold=article.GOLD), {"thousands": True}),
        (loot.EXAMPLE.read_text(encoding="utf-8"), {}),
        (lines("{}", gold=[n // 10 for n in GOLD]), {}),
        (lines("{}", gold=[n * 3 for n in GOLD]), {}),
        (lines("{i},{},{other},2{i}00", "base,gold,elixir,trophies\n"), {}),
        (lines("{},{other}", "Loot,Elixir\n"), {}),
        (lines("{other},{}", "Gold on offer,Loot\n"), {"column": "Gold on offer"}),
        (lines("{},total wipe-out", "gold,note\n"), {}),
    ],
    ids=range(9),
)
def test_sound_notes_get_no_remark(text, options):
    assert not remarks(text, **options)


def test_an_extra_zero_on_any_middling_base_of_the_article_is_found():
    for i, gold in enumerate(article.GOLD):
        if gold >= 240_000:
            slipped = [*article.GOLD[:i], 10 * gold, *article.GOLD[i + 1 :]]
            assert remarks(lines("{}", gold=slipped)).startswith(f"row {i + 1} ")


def share_remarked_on(model, sizes, step):
    curve, chance = loot.fit(article.GOLD, model), np.random.default_rng(0)
    lists = ((curve.draw(chance, size) / step).round().astype(int) * step for size in sizes)
    return np.mean([bool(remarks("\n".join(map(str, gold)))) for gold in lists])


# This lognormal's own richest bases are often as rich as a slip, as the chapter on notes says.
MOST_REMARKED_ON = {"gamma": 0.05, "weibull": 0.05, "lognormal": 0.2}


@pytest.mark.parametrize(("model", "most"), MOST_REMARKED_ON.items())
def test_few_clean_lists_get_a_remark(model, most):
    assert share_remarked_on(model, [8, 30, 60] * 70, 1000) <= most


@pytest.mark.ci
@pytest.mark.parametrize("size", [5, 8, 15, 30, 60, 150])
@pytest.mark.parametrize(("model", "most"), MOST_REMARKED_ON.items())
def test_few_clean_lists_of_any_size_get_a_remark(model, most, size):
    assert share_remarked_on(model, [size] * 1000, 1000) <= most
