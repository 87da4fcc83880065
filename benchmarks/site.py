"""Verifying and building the book on a scratch copy, beside release 1.2.0."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat

from benchmarks.measure import Row, command, duration, within
from gamemath.report import Report

PEER, PEER_COMMIT = "1.2.0", "0a8f57c"
RUNS = 3  # of each build, ours and the peer's in turn, so that a busy moment favours neither
GAMEMATH = [sys.executable, "-m", "gamemath"]  # which finds the code of the folder that it runs in
ARTICLES_ONLY = """
from gamemath.notebook.claims import claims
for claim in claims().values():
    if claim.rule != "new":
        claim.record(claim.regenerate(), claim.slip and claim.slip())
"""


def copy_release(repository: Path, to: Path) -> None:
    """The peer's sources, from the repository's history."""
    archive = to.with_suffix(".zip")
    subprocess.run(["git", "archive", "--output", archive, PEER_COMMIT], cwd=repository, check=True)
    shutil.unpack_archive(archive, to)


def cold_build(copy: Path) -> tuple[float, float]:
    """Seconds and megabytes, with no notebook's outputs in the cache."""
    for folder in ("_build", "_site"):
        shutil.rmtree(copy / folder, ignore_errors=True)
    return command([*GAMEMATH, "build"], copy)


def rebuild(copy: Path) -> float:
    """Seconds, after a sentence has been added to a chapter."""
    file = copy / Report.at(copy).chapters()[0]
    chapter = nbformat.read(file, 4)
    opening = next(cell for cell in chapter.cells if cell.cell_type == "markdown")
    opening.source += "\n\nThis sentence is new."
    nbformat.write(chapter, file)
    return command([*GAMEMATH, "build"], copy)[0]


def beside_peer(task: str, ours: float, peer: float, share: float) -> Row:
    """A time whose target is a share of the peer's."""
    against = f"release {PEER}: {duration(peer)} (we take {ours / peer:.2f} of that)"
    return Row(task, duration(ours), against, f"{share:g} of the peer", ours <= share * peer)


def run() -> Iterator[Row]:
    root = Report.find().root
    with tempfile.TemporaryDirectory() as scratch:
        ours, peer = Path(scratch, "ours"), Path(scratch, "peer")
        shutil.copytree(root, ours, ignore=shutil.ignore_patterns(".*", "_build", "_site", "venv"))
        copy_release(root, peer)

        seconds = min(command([sys.executable, "-c", ARTICLES_ONLY], ours)[0] for _ in range(3))
        yield within("Regenerate the articles' own claims", seconds, 2)
        seconds = min(command([*GAMEMATH, "verify"], ours)[0] for _ in range(3))
        yield within("`gamemath verify`", seconds, 5)

        builds = [(cold_build(ours), cold_build(peer)) for _ in range(RUNS)]
        (seconds, megabytes), (peer_seconds, peer_megabytes) = map(min, zip(*builds, strict=True))
        yield beside_peer("Cold build of the whole book", seconds, peer_seconds, 1.3)
        against = f"release {PEER}: {peer_megabytes:.0f} MB"
        yield Row("Its memory", f"{megabytes:.0f} MB", against, "1000 MB", megabytes <= 1000)

        rebuilds = [(rebuild(ours), rebuild(peer)) for _ in range(RUNS)]
        seconds, peer_seconds = map(min, zip(*rebuilds, strict=True))
        yield beside_peer("Rebuild after a prose edit", seconds, peer_seconds, 1.3)
