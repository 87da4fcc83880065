"""The layouts of the chapters' tables."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

import glossary
from duel import results
from duel.characters import IDLE
from duel.experiments.prices import CARDS
from duel.game import Game

from gamemath.notebook.tables import Table, table
from lib import cards
from lib.cards import ABILITIES, WORDS, Assumptions, Card
from lib.cards.article import GIVEN, drawn_card
from lib.cards.ranking import RANGES
from lib.cards.values import CLASSES, class_sizes


def listed_prices() -> Table:
    """The part of the article's list of prices that we could read."""
    rows = {
        "Attack": ("hurts a foe", "{attack_low} to {attack_high}"),
        "Dodge": ("stops an Attack", "{dodge} or more"),
        "Peach": ("heals", "{peach}"),
        "Wine": ("strengthens an Attack", "{wine_low} to {wine_high}"),
        "Dismantle": ("destroys a foe's card", "{dismantle}"),
    }
    return table(
        {
            name: {"what it does": effect, "units": price.format(**GIVEN)}
            for name, (effect, price) in rows.items()
        },
        index="card",
        name="cards-list",
        caption="The article's prices, as far as our copy of its list goes.",
    )


def series(q: Fraction) -> Table:
    """The partial sums for Goddess Luo, beside the article's formula."""
    rows = {
        n: {
            "the sum": sum(q**k for k in range(1, n + 1)),
            "the article's formula": q ** (n - 1) / (1 - q),
        }
        for n in (1, 2, 5, 10, 20)
    }
    caption = "The series for Goddess Luo after n terms, beside the printed formula."
    return table(rows, ".4f", "n", name="cards-series", caption=caption)


def decks(
    piles: Sequence[Sequence[Card]], mean_price: Callable[[Sequence[Card]], Fraction]
) -> Table:
    """What random cards are worth in the three decks."""
    rows = {}
    for name, pile in zip(
        ("standard", "with EX cards", "with expansion"), piles, strict=True
    ):
        extra = mean_price(pile) - GIVEN["ordinary"]
        rows[name] = {
            "cards": len(pile),
            "cards per extra unit": 1 / extra if extra else float("inf"),
            "two cards": 2 * mean_price(pile),
        }
    return table(
        rows,
        {"cards per extra unit": ".3f", "two cards": ".3f"},
        "deck",
        name="cards-decks",
        caption="What random cards are worth in each deck.",
    )


def prices(assumed: Assumptions) -> Table:
    """Our price for each class of card."""
    columns = CLASSES, assumed.table, class_sizes("black"), class_sizes("red")
    rows = {
        name: {"price": price, "black cards": black, "red cards": red}
        for name, price, black, red in zip(*columns, strict=True)
    }
    caption = "Each class's price in units, and its cards in the standard deck."
    return table(rows, {"price": "g"}, "class", name="cards-prices", caption=caption)


def ranges(assumed: Assumptions) -> Table:
    """The guesses that the scenarios vary."""
    meaning = {
        "dodge": "price of a Dodge",
        "peach": "price of a Peach",
        "dead": "price of a dead card",
        "attacked": "Attacks on you in a round",
        "use": "use, the discount",
        "hand": "cards on your turn",
    }
    rows = {
        meaning[name]: {"low": low, "central": getattr(assumed, name), "high": high}
        for name, (low, high) in RANGES.items()
    }
    caption = "The guesses that we vary. A trick's price follows a Peach's."
    return table(rows, "g", "guess", name="cards-ranges", caption=caption)


def repriced(lists: Mapping[str, Assumptions]) -> Table:
    """The leader, and the article's two characters, on other lists of prices."""
    rows = {
        words: {
            "earns most": next(iter(cards.benefits(assumed))),
            "Zhen Ji's lead": cards.lead("Zhen Ji", assumed),
            "Sun Quan's lead": cards.lead("Sun Quan", assumed),
        }
        for words, assumed in lists.items()
    }
    caption = "Leads in units a round, on other prices that the article's list allows."
    return table(rows, ".2f", "prices", name="cards-repriced", caption=caption)


def tiers(
    ours: Mapping[str, float],
    baseline: Mapping[str, float],
    gain: Mapping[str, Sequence[float]],
) -> Table:
    """The ranking against the tier lists."""
    rows = {
        name: {
            "ours": ours[name],
            "health alone": baseline[name],
            "gain, from": low,
            "to": high,
        }
        for name, (low, high) in gain.items()
    }
    return table(
        rows,
        ".2f",
        "tier list",
        name="cards-tiers",
        caption="Spearman's correlations, with a {level:.0%} interval for our gain.",
        values={"level": 0.95},
    )


def words(assumed: Assumptions) -> Table:
    """The vocabulary of the formulas."""
    values = cards.Round(assumed)
    rows = {}
    for word, meaning in WORDS.items():
        value = getattr(values, word)
        rows[word] = {"meaning": meaning, "value": None if callable(value) else value}
    caption = "The formulas' words. Those with no value take something in brackets."
    return table(rows, {"value": ".2f"}, "word", name="cards-words", caption=caption)


def formulas(assumed: Assumptions) -> Table:
    """Each ability's formula, and what it earns."""
    values = cards.Round(assumed)
    rows = {
        f"{name}: {ability}": {"formula": ability.text, "units": ability.value(values)}
        for name, abilities in ABILITIES.items()
        for ability in abilities
    }
    return table(
        rows,
        {"units": ".2f"},
        "ability",
        name="cards-formulas",
        caption="What each ability earns in a round.",
    )


def story(game: Game) -> Table:
    """A game in words."""
    rows = {turn: {"what happens": text} for turn, text in game.turn_by_turn().items()}
    caption = "One game of the tournament. Each card has its suit and rank."
    return table(rows, index="turn", name="cards-story", caption=caption)


def cards_in(game: Game) -> Table:
    """What each card of a game does."""
    named = glossary.named_in(" ".join(game.turn_by_turn().values()))
    rows = {name: {"what it does": does} for name, does in named.items()}
    caption = "The cards in that game."
    return table(rows, index="card", name="cards-glossary", caption=caption)


def idle() -> Table:
    """The abilities that need a third player."""
    rows = {name: {"ability": ability} for name, ability in IDLE.items()}
    caption = (
        "The abilities that do nothing with two players. At a full table one player "
        "is the ruler, and has allies."
    )
    return table(rows, index="character", name="cards-idle", caption=caption)


def guides(fit: Mapping[str, float], interval: Mapping[str, Sequence[float]]) -> Table:
    """How well each guide to strength predicts the win rates."""
    rows = {
        words: {"correlation": fit[words], "from": low, "to": high}
        for words, (low, high) in interval.items()
    }
    return table(
        rows,
        ".2f",
        "guide",
        name="cards-guides",
        caption="Spearman's correlation with the win rates, and its {level:.0%} "
        "interval.",
        values={"level": 0.95},
    )


def _span(low: str, high: str) -> str:
    return low if low == high else f"{low}–{high}"


def rates(
    rate: Mapping[str, float],
    by_training: Sequence[Mapping[str, float]],
    beginner: Mapping[str, float],
) -> Table:
    """Every character's win rate. Each of `by_training` lists the best first."""
    rows = {}
    for name in rate:
        places = [list(each).index(name) + 1 for each in by_training]
        shares = [each[name] for each in by_training]
        rows[name] = {
            "win rate": rate[name],
            "range": _span(f"{100 * min(shares):.0f}", f"{100 * max(shares):.0f}")
            + "%",
            "place": _span(str(min(places)), str(max(places))),
            "beginners": beginner[name],
        }
    return table(
        rows,
        {"win rate": ".1%", "beginners": ".1%"},
        "character",
        name="cards-rates",
        caption="Each character's win rate in duels, with its range across the three "
        "trainings. The last column is the win rate when beginners play both sides.",
    )


def swaps() -> Table:
    """How readily Sun Quan gives up each of the commonest cards."""
    players = {"learned": results.swaps("learned"), "beginner": results.swaps("tuned")}
    rows = {
        card: {who: his.swapped[card] / his.held[card] for who, his in players.items()}
        for card in ("Attack", "Dodge", "Peach", "Negate")
    }
    caption = (
        "When Sun Quan swaps: the share that he gives up of each card that he holds."
    )
    return table(rows, ".0%", "card", name="cards-swaps", caption=caption)


def practice(rates: Mapping[str, tuple[results.Rate, results.Rate]]) -> Table:
    """The leaders' win rates before and after their foes practised."""
    rows = {
        name: {
            "before": before.share,
            "after": after.share,
            "change (points)": 100 * (after.share - before.share),
        }
        for name, (before, after) in rates.items()
    }
    return table(
        rows,
        {"before": ".1%", "after": ".1%", "change (points)": "+.1f"},
        "character",
        name="cards-practice",
        caption="Each leader's wins in {games:,} games, before and after the foes "
        "practised.",
        values={"games": min(after.games for _, after in rates.values())},
    )


def _give_or_take(estimate: results.Estimate, spec: str, scale: int = 1) -> str:
    value, margin = scale * estimate.value, scale * (estimate.high - estimate.value)
    return f"{value:{spec}}\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}{margin:.1f}".replace(
        "-", "−"
    )


def card_prices() -> Table:
    """The measured prices of five cards, beside the article's."""
    cost = {name: f"{float(units / drawn_card()):.1f}" for name, units in GIVEN.items()}
    listed = {
        "Attack": "{attack_low} to {attack_high}",
        "Dodge": "{dodge} or more",
        "Peach": "{peach}",
        "Dismantle": "{dismantle}",
        "Steal": "unknown",
    }
    rows = {
        card: {
            "in play": _give_or_take(results.price(card, "midgame"), ".1f"),
            "at the deal": _give_or_take(results.price(card, "deal"), ".1f"),
            "the article": listed[card].format(**cost),
        }
        for card in CARDS
    }
    return table(
        rows,
        index="card",
        name="cards-measured",
        caption="Prices in random cards, with {level:.0%} intervals. Our copy of the "
        "article breaks off before its price for Steal.",
        values={"level": 0.95},
    )


def trade() -> Table:
    """What trading a point of health for two cards does to the chance of winning."""
    moments = {f"in play, with {h} health": ("midgame", h) for h in (4, 3, 2)}
    rows = {}
    for words, (moment, health) in ({"at the deal": ("deal", None)} | moments).items():
        change = results.gain("wound and two cards", moment, health)
        rows[words] = {"change (points)": _give_or_take(change, "+.1f", scale=100)}
    return table(
        rows,
        index="when",
        name="cards-trade",
        caption="What the trade does to the chance of winning, in percentage points, "
        "with {level:.0%} intervals.",
        values={"level": 0.95},
    )
