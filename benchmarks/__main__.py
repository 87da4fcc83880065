"""Run the benchmarks, and with --save put their figures in the book."""

import argparse
import json
import os
import platform
from importlib import import_module
from pathlib import Path

SUITES = {
    "risk": "Risk",
    "decks": "Decks",
    "loot": "Loot",
    "notes": "Reading loot files",
    "duels": "Duels",
    "training": "Training a duel player",
    "site": "The book",
    "live": "Python in the page",
}
RESULTS = Path(__file__).parents[1] / "book/reference/benchmarks.json"


def machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(names, platform.machine())
    system = f"{platform.system()}, Python {platform.python_version()}"
    return f"{os.cpu_count()} cores of {processor}, {system}"


def main() -> None:
    parser = argparse.ArgumentParser("benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)} (default: all)")
    parser.add_argument("--save", action="store_true", help="rewrite the figures in the book")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    saved = json.loads(RESULTS.read_text(encoding="utf-8"))
    for suite in options.suites or SUITES:
        rows = []
        for row in import_module(f"benchmarks.{suite}").run():
            print("met   " if row.met else "MISSED", " | ".join(filter(None, row[:4])), flush=True)
            rows.append(row._asdict())
        saved[SUITES[suite]] = {"machine": machine(), "rows": rows}
    if options.save:
        ordered = {title: saved[title] for title in SUITES.values() if title in saved}
        RESULTS.write_text(
            json.dumps(ordered, indent=1, ensure_ascii=False) + "\n", encoding="utf-8"
        )


if __name__ == "__main__":
    main()
