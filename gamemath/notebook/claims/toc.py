"""Read `_toc.yml`, the table of contents that lists a report's pages."""

from pathlib import Path
from typing import Any

SUFFIXES = (".ipynb", ".md", ".rst")


def read_yaml(file: Path) -> Any:
    """A YAML file's contents. An error names the file."""
    import yaml  # Jupyter brings it. The browser has none, and never lists pages

    try:
        return yaml.safe_load(file.read_bytes()) or {}
    except yaml.YAMLError as error:
        raise ValueError(f"{file} is not valid YAML: {error}") from None


def _names(entry: Any, root: Path) -> list[str]:
    if isinstance(entry, list):
        return [name for item in entry for name in _names(item, root)]
    if not isinstance(entry, dict):
        return []
    found = []
    if name := entry.get("root") or entry.get("file"):
        found = [str(name)]
    elif pattern := entry.get("glob"):
        files = (file for suffix in SUFFIXES for file in root.glob(pattern + suffix))
        found = sorted(file.relative_to(root).as_posix() for file in files)
    return found + _names(list(entry.values()), root)


def listed(root: Path) -> list[str]:
    """The pages that the contents name, in reading order. A name may lack its suffix."""
    return _names(read_yaml(root / "_toc.yml"), root)
