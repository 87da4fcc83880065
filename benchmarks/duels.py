"""The duels of Three Kingdoms Kill: the players, one training, and the chapters."""

import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import nbclient
import nbformat

from benchmarks.measure import Row, within
from gamemath.notebook.claims.articles import named

ARTICLE = named("cards")
SAMPLE = 10  # games of each pairing
NEW_SEED = 4  # not one of the book's
CHAPTERS = ("duels.ipynb", "worth.ipynb")


def games_a_second(entrant: Callable[[str], Any]) -> float:
    scores = ARTICLE.module("duel.scores")
    start = time.process_time()
    for names in scores.PAIRINGS:
        scores.match(*map(entrant, names), SAMPLE, "tournament")
    return SAMPLE * len(scores.PAIRINGS) / (time.process_time() - start)


def new_training() -> Iterator[Row]:
    """Train a player from nothing, and let it meet the tuned players in every pairing."""
    learned, tuned = ARTICLE.module("duel.learned"), ARTICLE.module("duel.tuned")
    trainings, skill = (ARTICLE.module(f"duel.experiments.{n}") for n in ("trainings", "skill"))
    start = time.perf_counter()
    weights = trainings.self_play(map, NEW_SEED)
    task = f"A new training of {trainings.GAMES:,} games, on one core"
    yield within(task, time.perf_counter() - start, 20 * 60)

    player = partial(learned.played_by, learned.load(weights))
    score = ARTICLE.module("duel.scores").added(
        skill.against_all(player(name), tuned.entrant, SAMPLE, "benchmark") for name in learned.CAST
    )
    rate = ARTICLE.module("duel.results").Rate(score.first_wins, score.games)
    task = f"Its wins in {score.games:,} games against the tuned players"
    yield Row(task, str(rate), "", "57%", rate.share >= 0.57)


def run() -> Iterator[Row]:
    tuned = games_a_second(ARTICLE.module("duel.tuned").entrant)
    task = "Games a second on one core, by the"
    yield Row(f"{task} tuned players", f"{tuned:,.0f}", "", "1,500", tuned >= 1500)
    speed = games_a_second(ARTICLE.module("duel.learned").entrant)
    yield Row(f"{task} learned players", f"{speed:,.0f}", "", "300", speed >= 300)
    yield from new_training()

    start = time.perf_counter()
    for name in CHAPTERS:
        chapter = nbclient.NotebookClient(nbformat.read(ARTICLE.folder / name, 4))
        chapter.execute(cwd=str(ARTICLE.folder), stderr=subprocess.DEVNULL)
    yield within("The two chapters on duels, each in a new kernel", time.perf_counter() - start, 10)
