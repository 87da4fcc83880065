"""All that is needed to set up a match of your own between players with rules of thumb."""

from functools import partial

from lib._checks import known

from .characters import CAST, Character
from .game import Entrant
from .policy import Policy
from .scores import Score, both_ways, match, seed
from .style import PLAIN, Style

__all__ = ["Score", "both_ways", "entrant", "match", "seed"]


def entrant(character: str | Character, style: Style = PLAIN) -> Entrant:
    """A character, or a standard one by name, played by the policy in some style."""
    if not isinstance(character, Character):
        character = CAST[known("character", character, CAST)]
    return character, partial(Policy, style=style)
