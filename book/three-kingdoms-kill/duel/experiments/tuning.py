"""Fit the rules of thumb to each character, by trying a few changes of style."""

import json

from ..characters import CAST
from ..files import Map
from ..matches import entrant
from ..scores import both_ways
from ..style import COMMON, OWN, PLAIN, Style

TUNING_GAMES = 30  # against each foe in each order, for each option
MARGIN = 0.01  # an option must win this much more of those games to replace the plain choice


def wins_in_tuning(name: str, style: Style, games: int = TUNING_GAMES) -> float:
    """The share won against the others, who play plainly. All styles get the same deals."""
    me = entrant(name, style)
    scores = [both_ways(me, entrant(foe), games, "tuning") for foe in CAST if foe != name]
    return sum(score.first_wins for score in scores) / sum(score.games for score in scores)


def tune(name: str, games: int = TUNING_GAMES) -> dict[str, int]:
    """Take a character's choices one at a time, and keep each change that wins by `MARGIN`."""
    chosen: dict[str, int] = {}
    best = wins_in_tuning(name, PLAIN, games)
    for choice, options in (OWN.get(name, {}) | COMMON).items():
        tried = {
            option: wins_in_tuning(name, Style.of(chosen | {choice: option}), games)
            for option in options
        }
        option = max(tried, key=tried.__getitem__)
        if tried[option] > best + MARGIN:
            chosen[choice], best = option, tried[option]
    return chosen


def tuning(each: Map = map) -> str:
    """Each character's departures from the plain policy."""
    lines = [
        f" {json.dumps(name, ensure_ascii=False)}: {json.dumps(chosen)}"
        for name, chosen in zip(CAST, each(tune, CAST), strict=True)
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"
