"""The cap, regret, and one threshold from a player's notes."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize

from benchmarks.peers import value_iteration
from lib import loot
from lib.loot import game
from lib.loot.article import COST, GOLD
from lib.loot.stopping import solve

PACE = {"search_seconds": 5, "raid_seconds": 600, "share": 0.8}

# Drawn from a gamma curve of shape 4 and scale 110,000.
LOOKS_LOGNORMAL = """
382921 260891 1061338 375880 698611 1574560 538544 93699 503255 473387 389220 692361 236144 275420
149902 839472 123958 306017 266117 250743 486016 391538 252521 447234 120963 504453 421745 511859
197829 555872 757496 206036 183142 359885 625969 266487 292047 487141 1242172 288106 493166 137854
420303 78390 476033 220188 325308 1274663 333745 287017 491262 621117 523739 366776 358633 224534
148940 337541 436322 341630
"""


@pytest.mark.parametrize("model", loot.MODELS)
def test_a_capped_threshold_matches_value_iteration_on_clipped_bases(model):
    cap = 1_200_000
    if model == "empirical":
        offers, chances = np.minimum(GOLD, cap), np.full(60, 1 / 60)
    else:
        edges = np.linspace(0, cap, 1201)
        below = loot.fit(GOLD, model).distribution.cdf(edges)
        offers, chances = np.r_[0, edges[1:] - 500, cap], np.diff(np.r_[0, below, 1])
    assert loot.best_threshold(GOLD, model=model, cap=cap) == pytest.approx(
        value_iteration(offers, chances, COST), abs=5
    )


def test_no_base_passes_the_cap():
    fitted = loot.fit(GOLD, "lognormal", cap=1_600_000)
    assert round(solve(fitted), -4) == 1_520_000
    assert fitted.draw(np.random.default_rng(0), 5000).max() == 1_600_000
    assert loot.expected_profit(fitted, 1_600_001) == -np.inf
    assert max(GOLD) < game.CAP


@pytest.mark.parametrize(
    ("minutes", "seconds", "keeps"), [(10, 5, 0.84), (30, 5, 0.70), (3, 10, 0.71)]
)
def test_what_the_articles_rule_keeps_depends_on_the_pace(minutes, seconds, keeps):
    pace = PACE | {"raid_seconds": 60 * minutes, "search_seconds": seconds}
    worst = max(loot.regret(loot.fit(GOLD, model), 800_000, **pace) for model in loot.MODELS)
    assert round(1 - worst, 2) == keeps


def test_regret_matches_a_count_over_the_recorded_bases():
    gold = np.array(GOLD)

    def rate(threshold):
        taken = gold[gold >= threshold]
        return (0.8 * taken.sum() - COST * 60) / (5 * 60 + 600 * len(taken))

    assert loot.regret(loot.fit(GOLD), 500_000, **PACE) == pytest.approx(
        1 - rate(500_000) / max(map(rate, gold))
    )


def test_advice_has_the_least_mean_regret_over_the_curves_that_fit():
    advice = loot.advise(GOLD, 900, **PACE)
    scores = loot.compare(GOLD)["AIC"].drop("mixture").sort_values()
    models = list(scores.index[scores <= scores.min() + 4])
    assert [curve.model for curve in advice.curves] == models == ["gamma", "weibull"]

    def lost(threshold):
        return sum(loot.regret(loot.fit(GOLD, m), threshold, 900, **PACE) for m in models)

    best = optimize.minimize_scalar(lost, bounds=(5e5, 15e5), method="bounded").x
    assert advice.threshold == pytest.approx(best, abs=100)
    ends = [loot.interval(GOLD, 900, model, resamples=399, **PACE) for model in models]
    assert (advice.low, advice.high) == (np.min(ends), np.max(ends))
    assert advice.warnings == ()


def test_gamma_bases_that_look_lognormal_get_an_interval_that_holds_the_truth():
    truth = loot.Fit("gamma", tuple(np.array([4.0, 0, 110_000])))
    slow = PACE | {"raid_seconds": 1800}
    advice = loot.advise(np.array(LOOKS_LOGNORMAL.split(), dtype=float), **slow)
    assert [curve.model for curve in advice.curves] == ["lognormal", "gamma"]
    assert advice.low < solve(truth, **slow) < advice.high
    alone = solve(advice.fitted, **slow)
    assert loot.regret(truth, advice.threshold, **slow) < loot.regret(truth, alone, **slow) / 2


def test_a_base_with_no_gold_is_a_wasted_search_and_changes_no_curve():
    plain, advice = loot.advise(GOLD, **PACE), loot.advise([*GOLD, *[0] * 20], **PACE)
    assert [c.args for c in advice.curves] == [c.args for c in plain.curves]
    dearer = loot.advise(GOLD, COST * 4 / 3, **PACE | {"search_seconds": 5 * 4 / 3})
    for name in ("threshold", "low", "high", "gold_per_hour"):
        assert getattr(advice, name) == pytest.approx(getattr(dearer, name))
    assert advice.searches == pytest.approx(dearer.searches * 4 / 3)
    assert [warning[:30] for warning in advice.warnings] == ["20 of the 80 bases had no gold"]
    drawn = advice.fitted.draw(np.random.default_rng(0), 20_000)
    assert (drawn == 0).mean() == pytest.approx(0.25, abs=0.01)
    assert advice.fitted.tail(0) == pytest.approx((1, drawn.mean()), rel=0.02)


def test_advice_takes_a_cap():
    slow = PACE | {"raid_seconds": 3600}
    free, capped = loot.advise(GOLD, **slow), loot.advise(GOLD, cap=1_000_000, **slow)
    peaks = [loot.best_threshold(GOLD, COST, c.model, cap=1e6, **slow) for c in capped.curves]
    assert min(peaks) < capped.threshold < max(peaks) < free.threshold
    assert capped.low < capped.threshold < capped.high <= 1_000_000 < free.high
    assert "cap of 1,000,000 is too low" in capped.warnings[0]


def test_groups_take_a_pace_and_a_base_with_no_gold():
    table = pd.DataFrame({"gold": [*GOLD, 0], "town_hall": [11] * 30 + [12] * 31})
    found = loot.by_group(table, **PACE)["threshold"]
    assert found["11"] == loot.best_threshold(GOLD[:30], model="gamma", **PACE)
    whole = loot.best_threshold(GOLD[30:], model="gamma", **PACE)
    assert 0.98 * whole < found["12"] < whole
    with pytest.raises(ValueError, match="needs raid_seconds"):
        loot.by_group(table, search_seconds=5)


def test_masked_values_are_left_out():
    masked = np.ma.masked_greater([9e9, *GOLD], 1e9)
    assert loot.best_threshold(masked) == loot.best_threshold(GOLD)
    assert loot.advise(masked, **PACE).threshold == loot.advise(GOLD, **PACE).threshold
    with pytest.raises(ValueError, match=r"value 62 .* negative"):
        loot.fit(np.ma.masked_invalid([np.nan, *GOLD, -1]))


@pytest.mark.parametrize(
    ("values", "doubt"),
    [
        ([412_000, 0, 1_200_000, 350_000, 98_000, 510_000], "Only 6 bases"),
        ([100_000, 110_000, 900_000, 910_000] * 10, "fits these bases badly"),
        ([100_000, 110_000, 900_000, 910_000] * 10, "above every base"),
        ([0, 0, 0, 0, 100_000], "4 of the 5 bases had no gold"),
        ([10_000 * 2**k for k in range(8)], "disagree about rich bases"),
        (np.random.default_rng(0).gamma(3, 1e5, 5000), "as wide as for 500 bases"),
    ],
)
def test_doubtful_advice_says_why(values, doubt):
    advice = loot.advise(values, **PACE)
    assert doubt in " ".join(advice.warnings)
    assert advice.low < advice.threshold < advice.high


def test_a_fee_that_is_a_large_part_of_a_base_must_be_in_the_same_resource():
    dark_elixir = np.array(GOLD) / 100
    [warning] = loot.advise(dark_elixir, **PACE).warnings
    assert "29% of a typical base" in warning and "same resource" in warning
    assert not loot.advise(dark_elixir, COST / 100, **PACE).warnings
    with pytest.raises(ValueError, match="same resource"):
        loot.advise(dark_elixir / 10, **PACE)
