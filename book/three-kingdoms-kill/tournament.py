"""Play the duels again, and write their results beside this script.

This is `gamemath refresh` for this article, with the same options. With no file named
it plays duels.csv again, and with `all`, every table. It trains a player only if its
file is named.
"""

import argparse
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
# In a checkout or in notebooks.zip, `lib` and `gamemath` are two folders up.
sys.path.insert(1, str(FOLDER.parents[1]))


def main() -> int:
    """Run the experiments that the command line names, and return the exit code."""
    from gamemath.notebook.stored import refreshing, stamps

    parser = argparse.ArgumentParser(description=__doc__)
    refreshing.add_options(parser)
    named = parser.parse_args().files
    arguments = [word for word in sys.argv[1:] if word != "all"]
    if "all" in named:
        every = stamps.declared(stamps.at(FOLDER / "duels.csv").article)
        arguments = [each.name for each in every if not each.advisory] + arguments
    return refreshing.main(arguments if named else ["duels.csv", *arguments], FOLDER)


if __name__ == "__main__":
    sys.exit(main())
