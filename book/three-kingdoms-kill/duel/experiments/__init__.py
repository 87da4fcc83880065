"""The experiments that take minutes. Each has a function that returns the text of a stored file.

    tuning      the style of each character's rules of thumb
    beginners   the tournament, played by those rules of thumb
    blanks      characters with no abilities, and a handicap
    trainings   the learned players' weights, and those of foes who practise against one of them
    tournament  the tournament, played by the learned players
    skill       the learned players against the tuned ones, and against the foes who practised
    swaps       what Sun Quan does with his ability
    prices      what a card or a point of health adds to the chance of winning

`article.toml` says which function makes which file, and `gamemath refresh` runs them.
"""

from ..scores import Score, added
from . import beginners
from .tournament import GAMES, by_training, pairing_by, replay

__all__ = ["GAMES", "pairing", "pairing_by", "replay"]


def pairing(names: tuple[str, str], tuned: bool = True) -> Score:
    """Play one row of the tournament. With `tuned=False`, that of the plain rules of thumb."""
    return added(by_training(names)) if tuned else beginners.pairing(names, tuned=False)
