"""Find the modules of a report that a module depends on, by reading its `import` statements."""

import ast
import os
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

Places = Callable[[str], Sequence[Path]]  # gives the folders in which to look for a module


@cache
def _statements(source: bytes) -> list[ast.Import | ast.ImportFrom]:
    nodes = ast.walk(ast.parse(source))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def find(name: str, places: Sequence[Path]) -> Path | None:
    """The file of the module with this dotted name, in the first of these folders that has it."""
    if name.partition(".")[0] == "gamemath":  # a tool like NumPy, even where it lies in the report
        return None
    for place in places:
        path = place.joinpath(*name.split("."))
        for file, entry in (
            (path / "__init__.py", path.name),
            (path.parent / f"{path.name}.py", f"{path.name}.py"),
        ):
            # On macOS and Windows, `is_file` alone would take the class `Deck` for `deck.py`.
            if file.is_file() and entry in os.listdir(path.parent):
                return file
    return None


def _imported_by(file: Path, places: Places) -> Iterator[Path | None]:
    """The file behind each name that a module imports, or None for one from outside `places`."""
    try:
        statements = _statements(file.read_bytes())
    except SyntaxError as error:
        raise ValueError(f"{file}, line {error.lineno}: {error.msg}") from None
    for statement in statements:
        if isinstance(statement, ast.Import):
            yield from (find(alias.name, places(alias.name)) for alias in statement.names)
            continue
        source = statement.module or ""
        where = [file.parents[statement.level - 1]] if statement.level else places(source)
        module = find(source, where)
        # A name is a module of its own only if it comes from a folder.
        folders = [place for place in where if place.joinpath(*source.split(".")).is_dir()]
        for alias in statement.names:
            yield find(f"{source}.{alias.name}", folders) or module


def needed_by(module: Path, places: Places) -> set[Path]:
    """A module and all that it imports from `places`, directly or not.

    `from lib.game.rules import X` needs `rules.py`. It does not need `lib/game/__init__.py`, which
    would bring in the whole package. `from lib import game` does.
    """
    found, waiting = {module}, [module]
    while waiting:
        for file in _imported_by(waiting.pop(), places):
            if file and file not in found:
                found.add(file)
                waiting.append(file)
    return found
