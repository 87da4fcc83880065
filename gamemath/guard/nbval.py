"""A pytest plugin that gives nbval's kernels the build's settings: strict, and not the user's."""

import os
from collections.abc import Generator
from pathlib import Path
from unittest import mock

import pytest

from gamemath.guard.workers import environment, scratch_folder


def pytest_configure(config: pytest.Config) -> None:
    """Use this interpreter, unless a kernel is named: the user's "python3" may be any other."""
    if not config.getoption("nbval_kernel_name", True):
        config.option.nbval_current_env = True


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item: pytest.Item) -> Generator[None, None, None]:
    """nbval starts a notebook's kernel while it sets up the first cell."""
    if item.path.suffix != ".ipynb":
        return (yield)
    # Fill matplotlib's font cache first, or its notice about doing so would land in an output.
    import matplotlib.font_manager  # noqa: F401

    scratch = scratch_folder()
    item.config.add_cleanup(scratch.cleanup)
    with mock.patch.dict(os.environ, environment(Path(scratch.name)), clear=True):
        return (yield)
