"""The stored results are whole, and the code still gives them."""

import json
from collections import Counter

import numpy as np
import pytest
from duel import experiments, learned, results, turn
from duel.characters import CAST
from duel.experiments import beginners, prices, swaps, tuning
from duel.matches import entrant, match, seed
from duel.scores import PAIRINGS, added, numbered
from duel.style import COMMON, OWN
from scipy import stats

from gamemath.notebook.claims import articles
from gamemath.notebook.stored import refreshing, stamps

SCRIPT = "book/three-kingdoms-kill/tournament.py"
STORED = stamps.declared(articles.named("cards"))


def test_the_tournament_has_each_ordered_pairing():
    lines = (results.FOLDER / "duels.csv").read_text(encoding="utf-8").splitlines()
    assert lines[0].startswith("first,second,games,first_wins,draws,")
    assert list(results.tournament()) == list(results.tournament(tuned=False)) == PAIRINGS
    assert len(PAIRINGS) == len(lines) - 1 == 600
    assert added(results.tournament().values()).games == 240_000
    for pair, score in results.tournament().items():
        assert score == added(part[pair] for part in results.trainings())
        assert min(score.first_wins, score.draws, score.second_wins) >= 0


def test_each_decided_game_is_one_characters_win():
    scores, rates = results.tournament().values(), results.standings().values()
    assert sum(rate.wins for rate in rates) == sum(s.games - s.draws for s in scores)
    assert sum(rate.games for rate in rates) == 2 * sum(s.games for s in scores)


def test_each_tuned_choice_is_one_that_the_character_tried():
    stored = json.loads((results.FOLDER / "styles.json").read_text(encoding="utf-8"))
    assert list(stored) == list(CAST)
    for name, chosen in stored.items():
        assert all(value in (OWN.get(name, {}) | COMMON)[key] for key, value in chosen.items())


def test_tuning_plays_none_of_the_tournaments_games(monkeypatch):
    purposes = set()

    def noted(purpose, *rest):
        purposes.add(purpose)
        return seed(purpose, *rest)

    monkeypatch.setattr("duel.scores.seed", noted)
    tuning.tune("Lü Bu", games=1)
    assert purposes and "tournament" not in purposes


def test_a_told_game_is_the_tournaments_own():
    names = "Sun Quan", "Zhen Ji"
    for number in range(1, 19):
        told = experiments.replay(*names, number)
        one, other = (learned.entrant(name, (number - 1) % 3 + 1) for name in names)
        alone = numbered(one, other, range(number, number + 1), "tournament")
        assert alone.first_wins == (told.winner is told.seats[0])


def test_each_tournament_replays_in_part():
    names = "Huang Gai", "Sun Quan"
    assert experiments.pairing(names, tuned=False) == results.tournament(tuned=False)[names]
    assert beginners.pairing(names) == results.beginners()[names]
    assert experiments.pairing_by(names, 2) == results.trainings()[1][names]


@pytest.mark.parametrize("training", learned.TRAININGS)
def test_each_training_beats_the_tuned_players(training):
    low, _ = results.total(results.skill(training)).interval
    assert low >= 0.57


def test_practice_was_against_the_top_three_of_every_training():
    for scores in (results.tournament(), *results.trainings()):
        assert set(list(results.ranked(scores))[:3]) <= set(results.practice())


def test_the_count_of_swaps_agrees_with_the_stories():
    tally, told = Counter(), []
    hero = swaps.watched(learned.entrant("Sun Quan"), tally)
    for number in range(10):
        game = turn.play(hero, learned.entrant("Guan Yu"), f"swaps {number}", told=True)
        told += [line for lines in game.story for line in lines if "Balance of Power" in line]
    assert tally["used"] == len(told) > 0
    assert tally["swapped Dodge"] == sum(line.count("Dodge") for line in told)
    assert tally["swapped Attack"] == sum(line.count("Attack") for line in told) > 0


@pytest.mark.parametrize(
    ("gift", "cards", "health"),
    [("nothing", 0, 0), ("random card", 1, 0), ("wound", 0, -1), ("wound and two cards", 2, -1)]
    + [(name, 1, 0) for name in prices.CARDS],
)
def test_a_gift_changes_what_it_says_and_not_the_next_draws(gift, cards, health, whole_deck):
    seen = []

    def give(game):
        if game.turns == 2:
            seat = game.seats[0]
            before = seat.cards + cards, seat.health + health, game.pile[-10:]
            prices.GIFTS[gift](game, seat)
            whole_deck(game)
            seen.append(before == (seat.cards, seat.health, game.pile[-10:]))
            assert gift not in prices.CARDS or game.hand[seat][-1].name == gift

    turn.play(entrant("Guan Yu"), entrant("Guo Jia"), "gift", before_turn=give)
    assert seen == [True]


def test_the_interval_of_a_price_agrees_with_resampling_its_batches():
    extra = np.zeros((prices.BATCHES, 2))
    for row in results.price_rows():
        if row.moment == "midgame":
            gifts = ("Steal", "random card")
            extra[row.batch - 1] += [row.wins[gift] - row.wins["nothing"] for gift in gifts]
    totals = np.random.default_rng(1).choice(extra, (4000, len(extra))).sum(axis=1)
    price = results.price("Steal", "midgame")
    assert price.value == pytest.approx(extra[:, 0].sum() / extra[:, 1].sum())
    assert stats.t.ppf(0.975, prices.BATCHES - 1) == pytest.approx(results.T, abs=1e-3)
    error = np.std(totals[:, 0] / totals[:, 1])
    assert price.high - price.value == pytest.approx(results.T * error, rel=0.1)


def test_a_changed_rule_stales_every_table_and_only_advises_a_training(checkout):
    checkout.edit("book/three-kingdoms-kill/duel/tricks.py", "LIGHTNING = 3", "LIGHTNING = 2")
    done = checkout.gamemath("verify", "--article", "cards")
    assert done.returncode == 1 and "gamemath refresh" in done.stderr
    for each in STORED:
        assert (f"{each.label} is stale" in done.stderr) == (not each.advisory)


@pytest.mark.slow
@pytest.mark.ci
def test_the_script_plays_the_same_games_in_any_number_of_processes(checkout):
    code = "book/three-kingdoms-kill/duel/experiments/tournament.py"
    checkout.edit(code, "\nGAMES = 400", "\nGAMES = 1")
    assert "written" in checkout.python(SCRIPT, "--processes", "1", PYTHONHASHSEED="1").stdout
    check = checkout.python(SCRIPT, "--check", "--processes", "3", PYTHONHASHSEED="2")
    assert (check.returncode, "duels.csv: the replay matches" in check.stdout) == (0, True)
    assert "did you mean 'duels.csv'" in checkout.python(SCRIPT, "duel.csv").stderr


@pytest.mark.ci
@pytest.mark.slow
@pytest.mark.parametrize("file", [each.name for each in STORED if not each.advisory])
def test_each_stored_result_replays_exactly(file):
    assert refreshing.main(["--check", file], results.FOLDER) == 0


def test_bad_input_names_its_cause():
    with pytest.raises(ValueError, match="did you mean 'Lü Bu'"):
        experiments.replay("Lu Bu", "Sun Quan", 1)
    with pytest.raises(ValueError, match="games must be at least 1"):
        match(entrant("Lü Bu"), entrant("Sun Quan"), 0, "none")
    with pytest.raises(ValueError, match="did you mean 'Steal'"):
        results.price("Steel", "deal")
    with pytest.raises(ValueError, match="nobody had a health of 1"):
        results.gain("wound", "deal", health=1)
