"""The layouts of the chapters' tables. The chapters compute what goes in them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from drawing import spelled
from simulations import SLIP_BASES, Score, Slips

from gamemath.notebook.tables import Table, table
from lib import loot
from lib.loot.advice import LEVEL
from lib.loot.stopping import solve


def profits(
    rows: Sequence[int],
    chance: Callable[[int], float],
    searches: Callable[[int], int],
    profit: Callable[[int], float],
) -> Table:
    """The article's table."""
    return table(
        {
            g: {"chance": chance(g), "searches": searches(g), "profit": profit(g)}
            for g in rows
        },
        {"chance": ".2%"},
        "threshold",
        name="loot-table",
        caption="The article's profits, with the chances and searches behind them.",
    )


def fits(scores: Mapping[str, Mapping[str, float]], name: str, caption: str) -> Table:
    """Each curve's AIC, as its distance behind the best one's, and its p-value."""
    ranked = sorted(scores, key=lambda model: scores[model]["AIC"])
    best = scores[ranked[0]]["AIC"]
    return table(
        {
            spelled(model): {
                "AIC behind the best": scores[model]["AIC"] - best,
                "p-value": scores[model]["p"],
            }
            for model in ranked
        },
        {"AIC behind the best": ".1f", "p-value": ".3f"},
        "curve",
        name=name,
        caption=caption,
    )


def thresholds(uncapped: Mapping[str, float], capped: Mapping[str, float]) -> Table:
    """Each model's threshold for gold per raid."""
    return table(
        {
            spelled(model): {
                "no cap": round(gold, -3),
                "capped": round(capped[model], -3),
            }
            for model, gold in uncapped.items()
        },
        ",.0f",
        "model",
        name="loot-thresholds",
        caption="The threshold for the most gold per raid, when time does not matter.",
    )


def advice(by_minutes: Mapping[int, float], search_seconds: float) -> Table:
    """The advised threshold for each length of raid."""
    return table(
        {
            minutes: {"attack at": round(gold, -3)}
            for minutes, gold in by_minutes.items()
        },
        ",.0f",
        "minutes a raid",
        name="loot-advice",
        caption="One threshold for gold per hour, at {seconds} seconds a search.",
        values={"seconds": search_seconds},
    )


def both_ends(lost: Mapping[str, Sequence[float]], ends: Sequence[int]) -> Table:
    """What each end of the article's range gives up, for each aim."""
    return table(
        {
            aim: {f"at {end:,}": share for end, share in zip(ends, shares, strict=True)}
            for aim, shares in lost.items()
        },
        ".0%",
        "aim",
        name="loot-range",
        caption="The part of the best result that you give up by attacking at each "
        "end of the article's range.",
    )


def tested(scores: Sequence[Score]) -> Table:
    """How the advice did on simulated notes."""
    return table(
        {
            f"{score.spread} {spelled(score.model)}, {score.minutes}\xa0min": {
                "held": score.held,
                "mean regret": score.lost,
                "bad list": score.bad,
                "worst list": score.worst,
            }
            for score in scores
        },
        {"held": ".1%", "mean regret": ".1%", "bad list": ".0%", "worst list": ".0%"},
        "truth, and raid",
        name="loot-trial",
        caption="The advice and its {level:.0%} interval, tested on {lists} simulated "
        "lists for each row.",
        values={"level": LEVEL, "lists": scores[0].lists},
    )


def slips(rows: Sequence[Slips]) -> Table:
    """How often a harmful slip was set aside, and how often a clean list lost a row."""
    return table(
        {
            f"{row.spread} {spelled(row.model)}": {
                "harmful slips": row.harmful,
                "set aside": row.caught / row.harmful,
                "false alarms": row.cut / row.lists,
            }
            for row in rows
        },
        {"set aside": ".1%", "false alarms": ".1%"},
        "truth",
        name="notes-slips",
        caption="The rule for setting rows aside, tested on {lists} simulated lists of "
        "{bases} bases for each truth.",
        values={"lists": rows[0].lists, "bases": SLIP_BASES},
    )


def first_digits(counts: Mapping[str, Any]) -> Table:
    """How often each first digit was seen, and how often it was expected."""
    return table(
        {
            digit: {kind: found[digit - 1] for kind, found in counts.items()}
            for digit in range(1, 10)
        },
        {"expected": ".1f"},
        "first digit",
        name="loot-benford",
        caption="The first digits of the gold, beside what Benford's law expects.",
    )


def reading(notes: loot.Notes) -> Table:
    """How a file was read."""
    gold = f"{notes.gold.min():,.0f} to {notes.gold.max():,.0f}"
    aside = len(notes.gold) - len(notes.trusted)
    how = notes.how() | {
        "Gold": gold,
        "Set aside": f"{aside:,}" if aside else "nothing",
    }
    return table(
        {what: {"read as": text} for what, text in how.items()},
        name="notes-reading",
        caption="How the file was read.",
    )


def your_curves(
    found: loot.Advice, cost: float, pace: Mapping[str, float], source: str
) -> Table:
    """Each curve's own threshold, and what the compromise costs under that curve."""
    return table(
        {
            spelled(curve.model): {
                "its own threshold": round(solve(curve, cost, **pace), -3),
                "regret of the advice": loot.regret(
                    curve, found.threshold, cost, **pace
                ),
            }
            for curve in found.curves
        },
        {"its own threshold": ",.0f", "regret of the advice": ".1%"},
        "curve",
        name="notes-curves",
        caption="{source}: the curves that fit, the best first.",
        values={"source": source},
    )


def levels(groups: Mapping[str, Any], source: str) -> Table | str:
    """What `loot.by_group` found for each column of levels. Older notebooks show it."""
    rows = {}
    for column, group in groups.items():
        shown = group.drop(columns="deviation").round({"mean": -3, "threshold": -3})
        for level, row in shown.to_dict("index").items():
            rows[f"{column.replace('_', ' ')} {level}"] = row
    if not rows:
        return "These notes have no column for the town hall or the walls."
    return table(
        rows,
        ",.0f",
        "level",
        name="notes-town-hall",
        caption="{source}, by level. A level's threshold is for gold per hour, as if "
        "no other level came up.",
        values={"source": source},
    )
