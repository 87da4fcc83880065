"""Each standard character's points of health.

They stand apart from the formulas, so that a change to a formula leaves the stored duels fresh.
"""

from lib.data import facts

HEALTH: dict[str, int] = facts("three-kingdoms-health")
