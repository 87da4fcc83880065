"""`gamemath refresh`: make stored files again, or replay them and compare."""

import argparse
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from gamemath import BuildError
from gamemath.choices import known
from gamemath.notebook import writing
from gamemath.notebook.claims import articles, importing
from gamemath.notebook.claims.articles import Article
from gamemath.notebook.stored import stamps
from gamemath.notebook.stored.reading import watching
from gamemath.notebook.stored.stamps import Stored

Say = Callable[[str], None]
# The built-in `map`, or one that shares the work among processes. Both keep the order.
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

QUIET_SECONDS = 15  # between two reports of progress
_NUMBER = re.compile(rb"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")


def _with_its_inputs(stored: Stored, function: Callable[[Any], Any], argument: Any) -> Any:
    """Call a function that helps to make a file, and refuse it if it reads an unlisted one."""
    with watching() as read:
        answer = function(argument)
    if unlisted := read - {each.label for each in stored.earlier()}:
        raise BuildError(
            f"making {stored.name} reads {', '.join(sorted(unlisted))}: "
            "add that to its inputs in article.toml, or its stamp would miss a change there"
        )
    return answer


def _shared_out(
    stored: Stored, each: Map, say: Say, function: Callable[[Any], Any], items: Iterable[Any]
) -> Iterator[Any]:
    """The `map` that a file's function is given. It reports its progress."""
    jobs, said = list(items), time.monotonic()
    for done, answer in enumerate(each(partial(_with_its_inputs, stored, function), jobs), 1):
        if time.monotonic() - said >= QUIET_SECONDS:
            say(f"  {done} of {len(jobs)}")
            said = time.monotonic()
        yield answer


def _make(stored: Stored, processes: int | None, say: Say) -> bytes:
    """Run the function that makes a file, and return what it made."""
    module, _, name = stored.made_by.partition(":")
    stored.article.enter()
    with importing.inside(stored.article.folder):
        pool = ProcessPoolExecutor(processes)
        try:
            each = partial(_shared_out, stored, map if processes == 1 else pool.map, say)
            function = partial(getattr(import_module(module), name), **stored.arguments)
            made = _with_its_inputs(stored, function, each)
        except BuildError:
            raise
        except Exception as error:  # in the report's own code, so its author needs the traceback
            trace = "".join(traceback.format_exception(error))
            raise BuildError(f"{trace}{stored.label} could not be made, and is unchanged") from None
        finally:
            pool.shutdown(cancel_futures=True)
    if not isinstance(made, str | bytes):
        raise ValueError(f"{stored.made_by} must return the text or the bytes of {stored.name}")
    return made.encode() if isinstance(made, str) else made


def _matches(stored: Stored, made: bytes) -> bool:
    """Whether a replay gave the stored file, with its numbers within the file's tolerance."""
    if not stored.file.is_file():
        return False
    old, new = (text.replace(b"\r\n", b"\n") for text in (stored.file.read_bytes(), made))
    if not stored.tolerance:
        return old == new
    old_parts, new_parts = _NUMBER.split(old), _NUMBER.split(new)  # text, number, text, ...
    return old_parts[::2] == new_parts[::2] and all(
        abs(float(a) - float(b)) <= stored.tolerance
        for a, b in zip(old_parts[1::2], new_parts[1::2], strict=True)
    )


def _files(chosen: Iterable[Article], names: Iterable[str]) -> list[Stored]:
    """All the stored files of these articles. Each of the `names` must be among them."""
    files = [each for article in chosen for each in stamps.declared(article)]
    for name in names:
        known("stored file", name, (each.name for each in files))
    return files


def refresh(
    chosen: Sequence[Article], names: Sequence[str], say: Say, processes: int | None
) -> None:
    """Make every stale file of these articles again, and those in `names` even if fresh."""
    files = _files(chosen, names)
    # Taken first: a module that is edited during the run is not the one that was imported.
    sources = {each.label: each.sources() for each in files}
    for each in files:  # in order, so a file is judged once its inputs have been made
        why = "you asked for it" if each.name in names else not each.advisory and each.change()
        if not why:
            continue
        writing.refuse_read_only(each.file)
        say(f"Making {each.label}: {why}")
        made = _make(each, processes, say)
        same = _matches(each, made)
        each.write(each.file.read_bytes() if same else made, sources[each.label])
        say(f"  {each.name}: {'the same as before' if same else 'written, with new results'}")
    stamps.require_fresh(chosen)
    for note in stamps.advice(chosen):
        say(note)
    say("No stored file is stale. If results changed, record them with `gamemath accept --text`.")


def replay(
    chosen: Sequence[Article], names: Sequence[str], say: Say, processes: int | None
) -> None:
    """Make the files in `names`, or all but the advisory ones, and compare. Write nothing."""
    files = _files(chosen, names)
    files = [each for each in files if (each.name in names if names else not each.advisory)]
    stamps.refuse(files)
    differing = []
    for each in files:
        say(f"Replaying {each.label}")
        same = _matches(each, _make(each, processes, say))
        say(f"  {each.name}: the replay {'matches' if same else 'DIFFERS from the stored file'}")
        differing += [] if same else [each.name]
    if differing:
        raise BuildError(
            f"the replay of {', '.join(differing)} differs, though no stamp has changed. Is a seed "
            "missing, or an input not listed in article.toml? To store today's results, run "
            f"`{stamps.REFRESH} {' '.join(differing)}`."
        )


def add_options(parser: argparse.ArgumentParser) -> None:
    """The options of `gamemath refresh`."""
    parser.add_argument("files", nargs="*", metavar="FILE", help="make these even if not stale")
    parser.add_argument(
        "--check",
        action="store_true",
        help="replay these files, or all, and fail if one differs; write nothing",
    )
    parser.add_argument("--processes", type=int, metavar="N", help="default: one for each core")


def run(options: argparse.Namespace, chosen: Sequence[Article]) -> None:
    """Do what those options ask, for these articles."""
    if options.processes is not None and options.processes < 1:
        raise ValueError("--processes must be at least 1")
    if not options.check and any(each.folder.is_relative_to(articles.IN_WHEEL) for each in chosen):
        raise ValueError("an installed package is never written to: use a checkout, or --check")
    act = replay if options.check else refresh
    act(chosen, options.files, partial(print, flush=True), options.processes)


def main(arguments: Sequence[str] | None = None, folder: Path | None = None) -> int:
    """The same as a program, for the article in `folder` or for all. Returns the exit status."""
    parser = argparse.ArgumentParser(description="Make the stored files that are stale again.")
    add_options(parser)
    try:
        found = articles.unordered(folder.resolve().parents[1] if folder else None).values()
        chosen = [each for each in found if not folder or each.folder.samefile(folder)]
        run(parser.parse_args(arguments), chosen)
    except (BuildError, ValueError, OSError) as error:
        print(error, file=sys.stderr)
        return 1 if isinstance(error, BuildError) else 2
    return 0
