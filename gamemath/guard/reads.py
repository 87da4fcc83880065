"""Run a module and log the files that it reads: `python reads.py LOG MODULE [ARGUMENT ...]`.

The log has a line of JSON for each file or folder: its path, and its state when it was first read.
This script imports only the standard library, so that it is listening before anything else loads.
"""

import hashlib
import json
import os
import runpy
import site
import sys
import sysconfig
from collections.abc import Callable
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any, TextIO

CODE = Path(__file__).resolve().parents[2]  # the folder that holds `lib` and `gamemath`
PACKAGES = (CODE / "lib", CODE / "gamemath")


def state(path: Path) -> str | None:
    """A hash of a file's contents or of a folder's names, or None if there is neither."""
    try:
        if path.is_dir():
            names = (name for name in os.listdir(path) if not name.startswith((".", "__pycache__")))
            return hashlib.sha256(json.dumps(sorted(names)).encode()).hexdigest()
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        pass
    return None


def _installed() -> list[str]:
    """The folders of Python's own modules and of the installed packages."""
    # On Windows this list starts with the whole environment, which may be the report's own folder.
    packages = [folder for folder in site.getsitepackages() if folder not in site.PREFIXES]
    return [sysconfig.get_path("stdlib"), *packages, site.getusersitepackages()]


def _listener(log: TextIO) -> Callable[[str, tuple[Any, ...]], None]:
    # Installed packages are known by their versions, and the rest of these hold nobody's data.
    folders = [*_installed(), "/dev", "/proc", "/sys", os.environ["IPYTHONDIR"]]
    ignored = tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)
    ours = tuple(os.path.join(package, "") for package in PACKAGES)
    seen: set[str] = set()

    def listen(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "os.listdir", "os.scandir") or isinstance(arguments[0], int):
            return
        if event != "open" and "importlib" in sys._getframe(1).f_code.co_filename:
            return  # an import looks through every folder on the path
        name = os.path.abspath(os.fsdecode(arguments[0] or "."))
        if name.endswith(f".{sys.implementation.cache_tag}.pyc"):
            name = source_from_cache(name)
        if name in seen:
            return
        seen.add(name)
        if event == "open" and arguments[2] & (os.O_TRUNC | os.O_EXCL):
            return  # the process makes this file itself
        real = os.path.join(os.path.realpath(name), "")
        if real.startswith(ours) or not real.startswith(ignored):
            print(json.dumps([name, state(Path(name))]), file=log, flush=True)

    return listen


if __name__ == "__main__":
    del sys.path[0]  # this folder; with -P instead, IPython would leave out the chapter's too
    _, log_name, *sys.argv = sys.argv
    # The log stays open until the process ends, because its last moments may read files too.
    sys.addaudithook(_listener(open(log_name, "a", encoding="utf-8")))  # noqa: SIM115
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
