"""The stored simulations of the advice and of the screening."""

import pytest

from gamemath.notebook.claims import articles
from gamemath.notebook.stored import refreshing
from lib.loot import game
from lib.loot.advice import LEVEL

TRIAL, SIMULATIONS = map(articles.named("loot").module, ("trial", "simulations"))
WIDE_LOGNORMAL, TWO_KINDS = ("wide", "lognormal"), ("two", "kinds")


def test_the_interval_from_the_trusted_rows_keeps_its_promise():
    scores = TRIAL.stored()
    assert len(scores) == 14 and all(score.held >= LEVEL for score in scores)


def test_the_advice_gives_up_little_but_for_the_chapters_hard_cases():
    for score in TRIAL.stored():
        assert score.lost < score.bad < score.worst
        if score[:2] not in (WIDE_LOGNORMAL, TWO_KINDS):
            assert score.width <= 2.3
            assert score.lost <= {3: 0.02, 30: 0.06}[score.minutes]


def test_harmful_slips_are_set_aside_and_clean_lists_are_not():
    rows = TRIAL.slips()
    assert len(rows) == 8
    for row in rows:
        assert row.caught >= 0.95 * row.harmful > 200
        # The wide lognormal's richest true bases are as rich as slips, so no rule meets both aims.
        assert row.cut <= (0.2 if row[:2] == WIDE_LOGNORMAL else 0.05) * row.lists
        assert row.lost_trusted < row.lost_whole


def test_the_rich_account_often_passes_the_cap():
    chance, _ = SIMULATIONS._curve("gamma", SIMULATIONS.RICH_ACCOUNT).tail(game.CAP)
    assert chance > 0.2


def test_the_slice_notices_a_change_in_the_advice(monkeypatch):
    assert TRIAL.replays()
    monkeypatch.setattr("lib.loot.advice.CLOSE", 0)
    assert not TRIAL.replays()


@pytest.mark.ci
@pytest.mark.slow
def test_both_simulations_replay_in_full():
    assert refreshing.main(["--check"], TRIAL.FOLDER) == 0
