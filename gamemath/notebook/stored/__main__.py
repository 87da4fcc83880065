"""`gamemath refresh` for notebooks.zip, which has no `gamemath` command."""

import sys

from gamemath.notebook.stored.refreshing import main

if __name__ == "__main__":
    sys.exit(main())
