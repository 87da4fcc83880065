"""What Sun Quan does with Balance of Power: which cards he swaps, of those that he could."""

from collections import Counter
from itertools import product

from .. import learned, tuned
from ..cards import NAMED, Card
from ..characters import CAST
from ..files import Map, as_csv
from ..game import Entrant, Game
from ..legal import Move
from ..player import Player
from ..scores import seed
from ..seat import Seat
from ..turn import play

HERO, ABILITY = "Sun Quan", "Balance of Power"
GAMES = 60  # against each foe in each order, for each kind of player
COUNTS = ["turns", "used", *(f"{what} {name}" for what in ("held", "swapped") for name in NAMED)]


def watched(entrant: Entrant, tally: Counter[str]) -> Entrant:
    """The same entrant, whose swaps are counted as they are chosen."""
    character, make_player = entrant

    def make_watched(seat: Seat, hand: list[Card]) -> Player:
        player = make_player(seat, hand)
        choose = player.move

        def move() -> Move | None:
            chosen = choose()
            if chosen and chosen[0] == ABILITY:
                tally["used"] += 1
                tally.update(f"held {card.name}" for card in player.owned())
                tally.update(f"swapped {card.name}" for card in chosen[1])
            return chosen

        player.move = move  # type: ignore[method-assign]
        return player

    return character, make_watched


def _turns_of_hero(game: Game) -> int:
    went_first = str(game.seats[0]) == HERO
    return (game.turns + went_first) // 2


def tally(case: tuple[str, str]) -> Counter[str]:
    """His games against one foe, when both are "learned" or both "tuned"."""
    players, foe = case
    counted: Counter[str] = Counter()
    for number in range(1, GAMES + 1):
        training = learned.TRAININGS[number % len(learned.TRAININGS)]
        hero, other = (
            learned.entrant(name, training) if players == "learned" else tuned.entrant(name)
            for name in (HERO, foe)
        )
        hero = watched(hero, counted)
        for first, second in ((hero, other), (other, hero)):
            game = play(first, second, seed("swaps", first[0].name, second[0].name, number))
            counted["turns"] += _turns_of_hero(game)
    return counted


def swaps(each: Map = map) -> str:
    """His turns, those in which he swapped, and the cards that he then held and swapped."""
    totals: dict[str, Counter[str]] = {"learned": Counter(), "tuned": Counter()}
    cases = list(product(totals, (foe for foe in CAST if foe != HERO)))
    for (players, _), counted in zip(cases, each(tally, cases), strict=True):
        totals[players] += counted
    rows = [(what, *(total[what] for total in totals.values())) for what in COUNTS]
    return as_csv(["count", *totals], rows)
