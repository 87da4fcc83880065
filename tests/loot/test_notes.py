"""The reader says how it read a file, and refuses one that could be read in two ways."""

import random
import subprocess
import sys

import pytest

from gamemath.sheets import limits
from lib import loot
from lib.loot.notes import read_notes, read_text

GOLD = [412_000, 655_000, 238_000, 901_000, 377_000, 1_250_000]
SUM, MEAN = sum(GOLD), sum(GOLD) / len(GOLD)
SMALL = [412_500, 655_250, 238_100, 901_300, 377_450]


def lines(form, head="", gold=GOLD):
    rows = (form.format(n, i=i, k=n // 1000, m=n / 1e6, half=n // 2) for i, n in enumerate(gold, 1))
    return head + "".join(row + "\n" for row in rows)


@pytest.mark.parametrize(
    ("text", "separator", "header", "column"),
    [
        (lines("12, {}, {half}, 11", "Town Hall, Gold, Elixir, Wall level\n"), "comma", 1, 2),
        (lines("12, {:,}", "TH, Gold\n"), "comma and space", 1, 2),
        (lines("12; {}; {half}", "Town Hall; Gold; Elixir\n"), "semicolon", 1, 2),
        (lines("12\t{}\t{half}", "Town Hall\tGold seen\tDark Elixir\n"), "tab", 1, 2),
        (lines("12 {} {half}", "TH Gold Elixir\n"), "space", 1, 2),
        (lines('"${:,}"', "gold\n"), "none", 1, 1),
        (lines("${:,}"), "none", None, 1),
        (lines("{} €", "gold\n"), "none", 1, 1),
        (lines("{i}. {}", "gold\n"), "none", 1, 1),
        (lines("{i}) {:,}"), "none", None, 1),
        (lines("- {}", "# Gold\n"), "none", 1, 1),
        (str(GOLD), "comma", None, 1),
        (f"gold = np.array({GOLD})", "comma", None, 1),
        (lines("| 10:0{i} | {} |", "| When | Gold |\n| --- | --: |\n"), "bar", 1, 3),
        (lines("{}", "Gold\n====\n"), "none", 1, 1),
        (lines("200000,{}", "Gold >=,Gold Loot\n"), "comma", 1, 2),
        (lines("{i},{}", "id,value\n"), "comma", 1, 2),
        (lines("{i},{},{half}", "Base,Gold,\n,available,taken\n"), "comma", 2, 2),
        (lines("{i},{},x", "base,gold,note\n").removesuffix("x\n") + "[3 stars]", "comma", 1, 2),
    ],
)
def test_it_finds_the_gold_and_says_where(text, separator, header, column):
    notes = read_text(text)
    assert notes.gold.tolist() == GOLD
    assert (notes.how()["Separator"], notes.header_row, notes.column) == (separator, header, column)
    assert not notes.remarks


def test_the_account_of_a_reading():
    notes = read_text(lines("b{i};{k}", "December\nbase;Gold (k)\n") + f"Total;{SUM // 1000}")
    assert notes.rows == [3, 4, 5, 6, 7, 8]
    assert notes.how() == {
        "Format": "text",
        "Separator": "semicolon",
        "Header row": "2",
        "Column": "2 ('Gold (k)')",
        "Unit": "thousands of gold",
        "Bases": "6",
        "Left out": "row 1: a title; row 9: the sum of the rows above",
    }


@pytest.mark.parametrize(
    ("text", "thousands", "unit"),
    [
        (lines("{k}", "Gold (thousands)\n"), False, 1000),
        (lines("{k}", "Gold (thousands)\n"), True, 1000),
        (lines("{k}", "Gold, in thousands\n"), False, 1000),
        (lines("{k}", "gold_k\n"), False, 1000),
        (lines("{k}", "Loot ('000s)\n"), False, 1000),
        (lines("{k}", "Gold x1000\n"), False, 1000),
        (lines("{i},{k}", "base,gold\n,(thousands)\n"), False, 1000),
        (lines("{m}", "Gold (millions)\n"), False, 1_000_000),
        (lines("{k}k", "Gold (k)\n"), False, 1000),
        (lines("{}", "Gold (k)\n"), False, 1),
    ],
)
def test_a_heading_may_state_the_unit(text, thousands, unit):
    notes = read_text(text, thousands)
    assert (notes.gold.tolist(), notes.unit) == (GOLD, unit)


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        (lines("{}", "gold\n") + f"{SUM}", {8: "sum"}),
        (lines("{}") + f"\n{SUM}", {8: "sum"}),
        (lines("{},", "gold,note\n") + f"{SUM},Total", {8: "sum"}),
        (lines("{i},{}", "base,gold\n") + f"Avg,{SUM}", {8: "sum"}),
        (lines("2026-01-0{i},{i},{}", "date,base,gold\n") + f",Total,{SUM}", {8: "sum"}),
        (lines("Bob,{}", "name,gold\n") + f"Итого,{SUM}", {8: "sum"}),
        (lines("Bob,{}", "name,gold\n") + f"Average:,{MEAN:.2f}", {8: "mean"}),
        (lines("{i},{}", "base,gold\n") + "Moyenne,639k", {8: "mean"}),
        (
            lines("Bob,{}", "name,gold\n") + f"Mittel,{MEAN:.0f}\nSumme,{SUM}\nMax,1250000\nn,6",
            {8: "mean", 9: "sum", 10: "greatest", 11: "count"},
        ),
        (
            lines("{i},{}", "base,gold\n", GOLD[:3])
            + lines("{i},{}", f"Lunes,{sum(GOLD[:3])}\n", GOLD[3:])
            + f"Martes,{sum(GOLD[3:])}\nTodo,{SUM}",
            {5: "sum", 9: "sum", 10: "sum"},
        ),
        (lines("2026-01-0{i},{}", "date,gold\n") + "Mediana,533500", {8: "median"}),
        (lines("Bob,{}", "name,gold\n") + "Median,533500", {8: "median"}),
        (
            lines("{i},{},{half}", "base,gold,elixir\n") + "Min,238000,119000\nMax,1250000,625000",
            {8: "least", 9: "greatest"},
        ),
        (lines("{},FALSE", "Gold,Attacked\n") + ",FALSE\n,FALSE", {8: "note", 9: "note"}),
        (lines("{},12", "gold,th\n") + "\nAll seen in Crystal league", {9: "note"}),
        (lines("{}") + f"Total: {SUM}", {7: "note"}),
    ],
)
def test_what_is_not_a_base_is_left_out_with_a_warning(tmp_path, text, left_out):
    notes = read_text(text)
    assert notes.gold.tolist() == GOLD
    assert list(notes.left_out) == list(left_out)
    assert all(word in notes.left_out[row] for row, word in left_out.items())
    (tmp_path / "notes").write_text(text, encoding="utf-8")
    with pytest.warns(UserWarning, match="was left out") as said:
        assert loot.read(tmp_path / "notes").tolist() == GOLD
    assert len(said) == len(left_out)


@pytest.mark.parametrize("form", ["{}", "{i},{},12", "Bob,{},", "{i},{},average"])
def test_a_base_may_equal_the_mean_or_the_sum_of_those_above(form):
    chance = random.Random(form)
    head = "base,gold,note\n" if "," in form else ""
    for _ in range(20):
        gold = [chance.randrange(1, 90) * 60_000 for _ in range(chance.randrange(5, 7))]
        gold.insert(n := chance.randrange(2, len(gold)), sum(gold[:n]))
        gold.append(sum(gold) // len(gold))
        notes = read_text(lines(form, head, gold))
        assert notes.gold.tolist() == gold
        assert any(f"row {notes.rows[-1]} " in remark for remark in notes.remarks)


@pytest.mark.parametrize(
    ("form", "last"), [("Bob,{},5", "Ann,1250000,5"), ("{i},{},5", "7,238000,none")]
)
def test_a_last_base_may_tie_with_the_least_or_greatest(form, last):
    notes = read_text(lines(form, "base,gold,trophies\n") + last)
    assert notes.gold.tolist() == [*GOLD, int(last.split(",")[1])]
    assert not notes.remarks


def test_a_base_may_be_called_average_and_be_so():
    text = lines("{},good", "gold,note\n", GOLD[:2]) + "533500,average\n" + lines("{},", "", GOLD)
    assert read_text(text).gold.tolist() == [*GOLD[:2], 533_500, *GOLD]


@pytest.mark.parametrize(("form", "head"), [("{}", ""), ("Bob,12,{}", "name,th,gold\n")])
def test_a_sum_that_bases_follow_is_a_base(form, head):
    notes = read_text(lines(form, head, [*GOLD, SUM, GOLD[2]]))
    assert notes.gold.tolist() == [*GOLD, SUM, GOLD[2]]
    assert notes.remarks[0].startswith(f"row {notes.rows[6]} (3,833,000 gold) is the sum")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (lines("{}") + "412 dead base", "row 7: .* is not a number"),
        (lines("Mon,{:,}", "date,gold,notes\n", SMALL), "row 2: '412,500' .* one number or two"),
        (lines("{},", "gold,note\n") + "52,000", "row 8: '52,000' .* one number or two"),
        (lines("200000,{}", "Gold >=,Gold won\n"), r"no header says which of .* 2 \('Gold won'\)"),
        (lines("{i},{}", "Loot\nBase,Oro\n"), "row 2: "),
        (lines("{},", "gold,note\n", GOLD[:4]) + "2206000,Total", "found 4.*row 6 was left out"),
        (lines("{}", "gold\nsee below\n"), "row 2: .* is not a number"),
        (lines("{}") + "- 5000", "row 7: .* is negative"),
    ],
)
def test_two_plausible_readings_are_refused(text, doubt):
    with pytest.raises(ValueError, match=f"^pasted: .*{doubt}"):
        read_text(text, name="pasted")


def test_a_title_above_a_bare_list_gets_a_remark():
    remarks = read_text(lines("{}", "150 dead bases\n")).remarks
    assert remarks == ("row 1 ('150 dead bases') was read as a title",)


def test_a_blank_amount_is_left_out_with_a_remark():
    notes = read_text(lines("{},12", "gold,th\n,11\n"))
    assert (notes.gold.tolist(), notes.left_out) == (GOLD, {2: "a blank amount"})
    assert notes.remarks == ("row 2 has a blank amount, which was left out",)


def test_remarks_are_cut_short_after_ten():
    notes = read_text(lines("{},no", "gold,won\n") + ",no\n" * 1000)
    assert notes.remarks[10:] == ("and 990 more",)


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (lines("{},{i}", "Oro,Value\n"), "oro"),
        (lines("{i},{}", "Oro,Value\n"), "Value"),
        (lines("200000,{}", "Gold >=,Gold won\n"), "Gold won"),
        (lines("200000,{}", "Gold >=,Gold won\n"), 2),
        (lines("Bob;{};{half}"), "2"),
        (lines("{i},{}", "base,2024\n"), "2024"),
        (lines("{i},{half},{}", "Base,Gold,\n,available,taken\n"), "Gold taken"),
        (
            lines(
                "9:00 : |{:8}|{half}|20000|", "9:00 : | TAKEN EXTRA\n9:00 : |GOLD|ELIXIR|GOLD|\n"
            ),
            2,
        ),
    ],
)
def test_a_column_is_chosen_by_heading_or_position(text, column):
    assert read_text(text, column=column).gold.tolist() == GOLD


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        (None, r"1 \('gold'\), 2 \('gold'\) could all be the gold.*column=1"),
        (3, "no column 3"),
        (0, "at least 1"),
        (True, "whole number"),
        ("elixir", "unknown column 'elixir'"),
    ],
)
def test_a_wrong_choice_of_column_is_explained(column, cause):
    with pytest.raises(ValueError, match=cause):
        read_text(lines("{},{half}", "gold,gold\n"), column=column)


def test_a_filter_is_not_the_town_hall():
    notes = read_text(lines("200000,10,{i},{}", "Gold >=,TH <=,TH Level,Gold Loot\n"))
    assert notes.levels() == {"town_hall": [1, 2, 3, 4, 5, 6]}


@pytest.mark.parametrize(
    ("heading", "page"),
    [
        ("Золото", "cp1251"),
        ("Złoto", "cp1250"),
        ("Χρυσός", "cp1253"),
        ("זהב", "cp1255"),
        ("金币", "gbk"),
    ],
)
def test_the_heading_asked_for_settles_the_code_page(heading, page):
    data = lines("{};12", f"{heading};TH\n").encode(page)
    notes = read_notes(data, column=heading.upper())
    assert (notes.gold.tolist(), notes.remarks) == (GOLD, ())


@pytest.mark.parametrize("other", ["שיקוי", "סוג", "יח"])
def test_headings_in_a_misjudged_code_page_are_no_values(other):
    hebrew_as_thai = lines("{};12", f"זהב;{other}\n").encode("cp1255").decode("cp874")
    assert read_text(hebrew_as_thai, column=1).gold.tolist() == GOLD


@pytest.mark.parametrize("rule", ["--- 12/29 ---", "== 2026 ==", "## 1", "--12/29--"])
def test_a_decorated_date_is_a_title_or_a_note(rule):
    assert read_text(lines("{}", f"{rule}\n") + "\n--12/29--\n").gold.tolist() == GOLD


@pytest.mark.parametrize("first", ["๔๑๒๐๐๐", "\uff14\uff11\uff12x"])
def test_a_first_amount_in_other_digits_is_not_dropped_as_a_title(first):
    with pytest.raises(ValueError, match=r"row 1: .* is not a number"):
        read_text(lines("{}", f"{first}\n"))


def test_russian_headings_are_readable():
    data = lines("{i};{};{half}", "База;Золото;Эликсир\n").encode("cp1251")
    with pytest.raises(ValueError, match=r"2 \('Золото'\), 3 \('Эликсир'\)"):
        read_notes(data)
    notes = read_notes(data, column="Золото")
    assert (notes.gold.tolist(), notes.remarks) == (GOLD, ())


@pytest.mark.parametrize(
    ("start", "piece", "end", "what"),
    [
        (b"gold\n", b"1\n", b"1", "rows"),
        (b"", b"1\r", b"1\r", "rows"),
        (b"", b"1,", b"1", "values"),
        (b"", b"1 ", b"1\n", "values"),
        (b"{" + b"\n" * 99, b"1,", b"1};\n", "values"),
    ],
)
def test_the_limit_on_values_is_exact(start, piece, end, what):
    limits.check_text(start + piece * 1_999_999 + end, 2_000_000)
    with pytest.raises(ValueError, match=f"the {what} are past the limit of 2,000,000"):
        read_notes(start + piece * 2_000_000 + end)


@pytest.mark.slow
def test_it_needs_numpy_alone():
    script = (
        "import sys; sys.modules.update(pandas=None, scipy=None, openpyxl=None)\n"
        "from lib.loot.notes import read_text\n"
        "print(read_text('1k 2k 3k 4k 6k').how()['Bases'])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "5"
