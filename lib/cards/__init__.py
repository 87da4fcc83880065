"""Three Kingdoms Kill: the deck, card prices, and what each character's abilities earn."""

from lib.cards.abilities import ABILITIES, Ability, Character
from lib.cards.deck import Card, goddess_luo, holds, standard_deck
from lib.cards.hands import best_discards, discard_gain
from lib.cards.health import HEALTH
from lib.cards.ranking import average, benefits, lead, ranges, ranks, scenarios
from lib.cards.tiers import TIERS, agreement
from lib.cards.values import Assumptions, mean_value
from lib.cards.words import WORDS, Round

__all__ = [
    "ABILITIES",
    "HEALTH",
    "TIERS",
    "WORDS",
    "Ability",
    "Assumptions",
    "Card",
    "Character",
    "Round",
    "agreement",
    "average",
    "benefits",
    "best_discards",
    "discard_gain",
    "goddess_luo",
    "holds",
    "lead",
    "mean_value",
    "ranges",
    "ranks",
    "scenarios",
    "standard_deck",
]
