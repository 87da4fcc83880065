"""Set up .venv with the pinned dependencies, then run one task in it.

python3 run.py test [pytest options]    lint, types, tests, strict nbval, browser tests
python3 run.py quick [pytest options]   the same without kernels, builds and browsers
python3 run.py bench [names]            the benchmarks
python3 run.py browser                  download a Chromium for the tests and the PDF
python3 run.py build|verify|lab|...     that gamemath command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# A notebook's cells stay together, and tests/conftest.py sets the order.
IN_PARALLEL = ["--numprocesses=2", "--dist=loadscope", "--no-loadscope-reorder"]


def run(*arguments: str, cwd: Path = ROOT) -> None:
    """Run a module in the environment, and stop with its status if it fails."""
    status = subprocess.call([str(PYTHON), "-m", *arguments], cwd=cwd)
    if status:
        sys.exit(status)


def set_up() -> None:
    """Create the environment, unless it already holds the declared dependencies."""
    declared = b"".join((ROOT / f).read_bytes() for f in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(declared + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / "installed.sha256"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing the pinned dependencies into .venv (a few minutes, once)", flush=True)
    if not stamp.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    run("pip", "install", "--quiet", "--constraint", "constraints.txt", "--editable", ".[test]")
    stamp.write_text(wanted)


def test(*options: str) -> None:
    """Lint all the code, notebooks included, and run the tests. One of them runs mypy."""
    run("ruff", "check", ".")
    run("ruff", "format", "--check", ".")
    run("pytest", *IN_PARALLEL, *options)


def main(arguments: list[str]) -> None:
    if not arguments or arguments[0] in ("-h", "--help"):
        print(__doc__)
        return
    if not (3, 11) <= sys.version_info[:2] <= (3, 14):
        sys.exit(f"This project needs Python 3.11 to 3.14, not {sys.version.split()[0]}.")
    set_up()
    task, *options = arguments
    if task == "test":
        run("gamemath.browser")
        test("--nbval", "--nbval-current-env", *options)
    elif task == "quick":
        test("-m", "not slow", *options)
    elif task == "bench":
        run("benchmarks", *options)
    elif task == "browser":
        run("playwright", "install", "chromium", *options)
    else:
        run("gamemath", *arguments, cwd=Path.cwd())


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
