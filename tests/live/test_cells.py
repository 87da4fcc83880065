"""The runner of a chapter's cells, here and not in a browser."""

import ast
import os
import sys
from types import ModuleType

import pytest

from gamemath.live import cells, lacking
from gamemath.notebook.claims import rerun


@pytest.fixture
def chapter(monkeypatch):
    monkeypatch.chdir(os.getcwd())
    monkeypatch.delenv(rerun.STRICT, raising=False)
    monkeypatch.setattr(sys, "meta_path", sys.meta_path.copy())
    monkeypatch.setattr(rerun, "current", rerun.Run())
    monkeypatch.setattr(rerun, "edited", False)
    return cells.Chapter("risk", "book/risk")


def texts(reply):
    return [output["text"] for output in reply["outputs"]]


def test_outputs_keep_their_order_and_the_last_value_is_shown(chapter):
    source = "from gamemath.notebook import tie\nprint('a')\ntie(x=1)\nprint('b')\n'<b>c</b>'"
    reply = chapter.cell(0, source, False)
    assert texts(reply) == ["a", "x = 1", "b\n'<b>c</b>'"] and reply["anchors"] == ["value.x"]
    assert texts(chapter.cell(1, "1 + 1;", False)) == texts(chapter.cell(2, "", False)) == []


def test_an_error_points_to_the_readers_lines_and_to_no_others(chapter):
    chapter.cell(3, "from fractions import Fraction\ndef odds(n):\n    return Fraction(1, n)", True)
    reply = chapter.cell(5, "print('before')\nodds(0)\nprint('after')", True)
    assert texts(reply) == ["before"]
    assert reply["error"]["message"].startswith("ZeroDivisionError")
    assert reply["error"]["lines"] == [
        {"cell": 5, "line": 2, "code": "odds(0)"},
        {"cell": 3, "line": 3, "code": "return Fraction(1, n)"},
    ]


@pytest.mark.parametrize(
    ("source", "message", "line"),
    [
        ("x = 1\ny = (", "SyntaxError: '(' was never closed", 2),
        ("if True:\nx = 1", "IndentationError", 2),
        ("raise SystemExit", "SystemExit", 1),
        ("input('Sides?')", "OSError: input() cannot ask", 1),
        ("import lib.chess", "ModuleNotFoundError", 1),
        ("def f():\n    f()\nf()", "RecursionError", 2),
    ],
)
def test_each_kind_of_mistake_is_an_error_with_its_line(chapter, source, message, line):
    error = chapter.cell(0, source, True)["error"]
    assert error["message"].startswith(message) and error["lines"][-1]["line"] == line


def test_a_flood_of_output_is_cut_and_says_so(chapter):
    first, last = texts(chapter.cell(0, "for _ in range(10**4):\n    print('x' * 99)", True))
    assert len(first) <= cells.MOST_TEXT and "too long to show" in last


def test_only_the_lines_that_need_a_missing_package_are_skipped(chapter):
    chapter.cell(0, "mean = 1\nrows = {}", False)
    source = "import absent as ab\nmean = ab.mean()\nrows['a'] = mean\nprint('runs')"
    reply = chapter.cell(1, source, False)
    assert (texts(reply), reply["lacks"], reply["error"]) == (["runs"], ["absent"], None)
    # The older values would be wrong answers.
    reply = chapter.cell(2, "print(mean)\nprint(rows)", False)
    assert (texts(reply), reply["lacks"]) == ([], ["absent"])
    assert chapter.cell(3, "typo", True)["error"]["message"].startswith("NameError")


def test_a_magic_is_skipped(chapter):
    reply = chapter.cell(0, "%%time\nprint(7 % 4)", False)
    assert (texts(reply), reply["lacks"]) == (["3"], ["IPython"])


def test_the_stand_in_for_matplotlib_can_be_named_and_not_used():
    module = ModuleType("matplotlib.figure")
    lacking.StandIn.exec_module(module)
    assert module.Figure | None
    with pytest.raises(ModuleNotFoundError) as raised:
        module.Figure.add_subplot()
    assert lacking.package_behind(raised.value, {}) == "matplotlib"


def test_a_comprehensions_variable_is_not_set_by_its_statement():
    [statement] = ast.parse("a, b.c = [n for n in d]").body
    assert lacking.names_set_by(statement) == {"a", "b"}


def test_a_claim_is_checked_until_a_cell_is_edited_and_compared_from_then_on(chapter):
    wrong = "from gamemath.notebook import check\ncheck('risk.rolls', 7)"
    assert "differs from the snapshot" in chapter.cell(0, wrong, False)["error"]["message"]
    chapter.cell(1, "", True)
    [output] = chapter.cell(2, wrong, False)["outputs"]
    assert (output["about"]["yours"], output["about"]["same"]) == ("7", False)


def test_the_text_follows_sentence_by_sentence(chapter):
    chapter.cell(0, "from gamemath.notebook import tie\ntie(p=0.25, n=3, fair=False)", True)
    passage = 'It is [50%](#value.p) of [3](#value.n). [It is fair.](#value.fair "holds") No tie.'
    [sentences] = chapter.prose([passage])
    assert "".join(each["text"] for each in sentences) == passage
    words = [[tie and tie["words"] for tie in each["changes"]] for each in sentences]
    assert words == [["25%", None], [None], []]
    assert sentences[1]["changes"] == [{"words": None, "now": ""}]
