"""Two explorers: the article's bases at any fee and pace, and a player's own notes."""

from collections.abc import Collection, Sequence
from functools import cache

import numpy as np

from gamemath.notebook.explorers import (
    Answer,
    Choice,
    Download,
    File,
    Line,
    Number,
    Part,
    Rows,
    Text,
    Upload,
    explorer,
)
from lib import loot
from lib._checks import bad_argument, positive
from lib.loot import article, game
from lib.loot.advice import (
    CANDIDATES,
    EACH_LEVEL,
    LEVEL,
    RESAMPLES,
    compromise,
    plausible,
)
from lib.loot.stopping import solve
from lib.loot.uncertainty import Bootstrap

ADVISED = (800_000, 900_000)  # the ends of the article's range
FEES = [100, 200, 400, 600, 800, 1000, 1100, 1300, 1500, 2000, 3000, 5000]
SEARCH = Number("Seconds a search", 5, hint="To load a base and judge it.")
RAID = Number("Seconds a raid", 180, hint="With any wait for an army.")
SHARE = Number("Share of the gold that you win", 0.8, hint="Such as 0.8 or 80%.")
FITTING = "fitting"  # no single model, but the advice from every curve that fits
MODELS = {FITTING: "every curve that fits"} | {model: model for model in loot.MODELS}
SETTLE = "Reading options"
PUT_BACK = "Rows to put back"
WHY = {"repeated": "repeats the base before", "rich": "far above the rest"}
LISTED = 100  # the most rows that are named for each of those reasons


def _about(gold: float) -> str:
    """An amount to three figures, which is all that it deserves."""
    return f"{float(f'{gold:.3g}'):,.0f}"


def _between(*amounts: float) -> str:
    """From the least to the greatest, or one amount if they look the same."""
    low, high = _about(min(amounts)), _about(max(amounts))
    return low if low == high else f"{low} to {high}"


def _readouts(
    threshold: float,
    beside: dict[str, str],
    curve: loot.Fit,
    cost: float,
    **pace: float,
) -> dict[str, str]:
    """What both explorers lead with."""
    hourly = float(loot.gold_per_hour(curve, threshold, cost, **pace))
    return {
        "Attack at": f"{_about(threshold)} gold",
        **beside,
        "Gold per hour": _about(hourly),
        "Searches a raid": f"{1 / float(curve.tail(threshold)[0]):,.0f}",
    }


def _interval(advice: loot.Advice) -> dict[str, str]:
    return {f"{LEVEL:.0%} interval": _between(advice.low, advice.high)}


def _chart(
    threshold: float, curves: Sequence[loot.Fit], cost: float, **pace: float
) -> Line:
    """Gold per hour under the best curves, with the threshold marked on the first."""
    grid = np.linspace(0, 2 * threshold, 91).round()
    rates = {
        curve.model: loot.gold_per_hour(curve, grid, cost, **pace).clip(0).round()
        for curve in curves[:4]  # all that a chart takes
    }
    height = float(loot.gold_per_hour(curves[0], threshold, cost, **pace))
    return Line(
        "Gold per hour at each threshold",
        grid,
        rates,
        "threshold (gold)",
        "gold",
        mark=(round(threshold), round(height)),
    )


@cache
def _fitted(model: str, cap: float | None = None) -> loot.Fit:
    return loot.fit(article.GOLD, model, cap=cap)


@cache
def _redrawn(model: str) -> Bootstrap:
    """Samples from one curve, which serve every fee and pace."""
    return Bootstrap.of(_fitted(model), len(article.GOLD), RESAMPLES)


@cache
def _doubt(model: str) -> str:
    """Why one model alone is a worse guide than every curve that fits."""
    if model not in CANDIDATES:
        return (
            f"The {model} model hangs on the richest base, and has no valid interval."
        )
    if model not in [curve.model for curve in plausible(article.GOLD)]:
        return f"Other curves fit far better than the {model}, so do not rely on it."
    return f"The {model} is only one of the curves that fit these bases."


@explorer(
    "Your fee and pace",
    cost=Number("Gold paid for a search", article.COST, grid=[*FEES, 10_000, 20_000]),
    model=Choice("Model of loot", FITTING, options=MODELS, grid=list(MODELS)),
    search_seconds=SEARCH,
    raid_seconds=RAID,
    share=SHARE,
)
def threshold(cost: float, model: str, **pace: float) -> Answer:
    won = positive("share", pace["share"]) * float(np.mean(article.GOLD))
    if positive("cost", cost) >= won:
        problem = f"must be less than the mean loot won, {won:,.0f} gold"
        raise bad_argument("cost", problem)

    if model == FITTING:
        advice = loot.advise(article.GOLD, cost, **pace)
        curves, attack_at = advice.curves, advice.threshold
        interval, warnings = _interval(advice), list(advice.warnings)
    else:
        curves, attack_at = (_fitted(model),), solve(_fitted(model), cost, **pace)
        interval, warnings = {}, [_doubt(model)]
        if model in CANDIDATES:
            ends = _redrawn(model).interval(cost, EACH_LEVEL, **pace)
            interval[f"{LEVEL:.0%} interval, if this curve is true"] = _between(*ends)
        if (capped := solve(_fitted(model, game.CAP), cost, **pace)) < 0.98 * attack_at:
            warnings.append(
                f"With loot capped at {game.CAP:,}, attack at {_about(capped)}."
            )

    others = []
    for rule in ADVISED:
        lost = max(loot.regret(curve, rule, cost, **pace) for curve in curves)
        given_up = f"{lost:.1%}" if lost < 1 else "all of it"
        others.append([f"Gold per hour that the article's {rule:,} gives up", given_up])
    unhurried = [solve(curve, cost, share=pace["share"]) for curve in curves]
    others.append(["Threshold if time does not matter", _between(*unhurried)])
    return Answer(
        _readouts(attack_at, interval, curves[0], cost, **pace),
        [
            _chart(attack_at, curves, cost, **pace),
            Rows("Other ways to play", ["Measure", "Value"], others),
        ],
        warnings,
    )


def _doubted_rows(read: loot.Notes, aside: Collection[str]) -> Rows:
    """Each row that is not trusted, and whether the advice left it out."""
    rows = []
    for reason, doubted in read.set_aside.items():
        places = np.flatnonzero(doubted)
        why = f"{'Set aside' if reason in aside else 'Put back'}: {WHY[reason]}"
        rows += [[read.rows[i], f"{read.gold[i]:,.0f}", why] for i in places[:LISTED]]
        if len(places) > LISTED:
            rows.append([f"{len(places) - LISTED:,} more", "", why])
    return Rows("Doubtful rows", ["Row", "Gold", "Why"], rows, folded=len(rows) > 10)


def _the_other_way(
    read: loot.Notes, used: int, cost: float, **pace: float
) -> tuple[dict[str, str], str]:
    """A readout and a warning with the threshold that the player did not choose."""
    aside = len(read.gold) - used
    gold = read.gold if aside else read.trusted
    other = f"{_about(compromise(plausible(gold), cost, **pace))} gold"
    if not aside:
        warning = f"Every doubtful row is put back. Without them, attack at {other}."
        return {"Without the doubtful rows": other}, warning
    rows, them = ("1 row is", "it") if aside == 1 else (f"{aside:,} rows are", "them")
    warning = (
        f"{rows} set aside. With {them}, the threshold would be {other}. If your notes "
        f"are right, choose {them} under “{PUT_BACK}”."
    )
    return {"With every row": other}, warning


@explorer(
    "Your own threshold",
    pasted=Text(
        "Paste the gold of each base",
        "",
        lines=6,
        private=True,
        hint="One base a line, or whole columns from a spreadsheet.",
    ),
    file=File(
        "Or drop a spreadsheet",
        template=Download("Get a template", "loot.csv", "gold,town hall,walls\n"),
        follows=["pasted"],
    ),
    cost=Number(
        "Gold paid for a search", article.COST, hint="It is on the Next button."
    ),
    search_seconds=SEARCH,
    raid_seconds=RAID,
    share=SHARE,
    put_back=Choice(
        PUT_BACK,
        "none",
        options={
            "none": "none",
            "rich": "the very rich bases",
            "repeated": "the repeated rows",
            "all": "all of them",
        },
        hint="Rows that look like slips are set aside.",
    ),
    column=Text(
        "Gold column", "", hint="Its heading or position.", folded=SETTLE, private=True
    ),
    unit=Choice(
        "Unit",
        "gold",
        options={"gold": "as written", "thousands": "thousands: 412 is 412,000"},
        argument="thousands",
        folded=SETTLE,
    ),
    decimal=Choice(
        "Decimal mark",
        "auto",
        options={"auto": "work it out", ".": "point: 1.5", ",": "comma: 1,5"},
        folded=SETTLE,
    ),
    sheet=Text(
        "Sheet", "", hint="Its name, in a workbook.", folded=SETTLE, private=True
    ),
)
def notes(
    pasted: str,
    file: Upload | None,
    cost: float,
    put_back: str,
    column: str,
    unit: str,
    decimal: str,
    sheet: str,
    **pace: float,
) -> Answer:
    warnings = []
    if file and pasted.strip():
        warnings.append("The file was read, and the pasted text was not.")
    elif not file and not pasted.strip():
        warnings.append("These bases are made up. Paste or drop your own.")
        pasted = loot.EXAMPLE.read_text(encoding="utf-8")
    in_thousands = unit == "thousands"
    heading, mark = column.strip() or None, None if decimal == "auto" else decimal
    if file:
        read = loot.read_notes(
            file.data,
            in_thousands,
            column=heading,
            sheet=sheet.strip() or None,
            decimal=mark,
            name=file.name,
        )
    else:
        read = loot.read_text(pasted, in_thousands, column=heading, decimal=mark)

    aside = [reason for reason in WHY if put_back not in (reason, "all")]
    used = np.ones(len(read.gold), dtype=bool)
    for reason in aside:
        used &= ~read.set_aside[reason]
    advice = loot.advise(read.gold[used], cost, **pace)

    seen = {
        "First amounts": "; ".join(f"{gold:,.0f}" for gold in read.gold[:3]),
        "Richest base": f"{read.gold.max():,.0f}",
        "Curves that fit": ", ".join(curve.model for curve in advice.curves),
    }
    how = list((read.how() | seen).items())
    parts: list[Part] = [
        Rows("How your notes were read", ["What", "Read as"], how),
        _chart(advice.threshold, advice.curves, cost, **pace),
    ]
    warnings = [*read.remarks, *warnings, *advice.warnings]
    beside = _interval(advice)
    if len(read.trusted) < len(read.gold):
        readout, warning = _the_other_way(read, int(used.sum()), cost, **pace)
        beside |= readout
        warnings.insert(0, warning)
        parts.insert(0, _doubted_rows(read, aside))
    readouts = _readouts(advice.threshold, beside, advice.fitted, cost, **pace)
    return Answer(readouts, parts, warnings)
