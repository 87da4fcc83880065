"""The tuned players: the rules of thumb, in the style that suits each character."""

import json

from gamemath.notebook import stored

from . import files, matches
from .game import Entrant
from .style import Style


@stored.cache
def styles() -> dict[str, Style]:
    """Each character's tuned style."""
    chosen = json.loads(files.read("styles.json"))
    return {name: Style.of(changes) for name, changes in chosen.items()}


def entrant(name: str) -> Entrant:
    """A standard character, with their tuned player."""
    return matches.entrant(name, styles().get(name, Style()))
