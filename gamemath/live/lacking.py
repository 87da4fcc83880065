"""Let a chapter run on, in a browser that lacks some of the packages which it uses.

The commonest is matplotlib. A module that draws often holds other things too, such as tables, so
matplotlib is replaced by a stand-in: it can be imported, and fails only when it is called.
"""

import ast
import re
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

DRAWING = "matplotlib"


class _Uncallable(type):
    """Any name of the stand-in. It is a class, so that it can be a base or an annotation."""

    def __getattr__(cls, name: str) -> "_Uncallable":
        if name.startswith("_"):
            raise AttributeError(name)
        return cls

    def _refuse(cls, *_: Any, **__: Any) -> NoReturn:
        raise ModuleNotFoundError(f"No module named {DRAWING!r}", name=DRAWING)

    __call__ = __getitem__ = __setitem__ = __iter__ = _refuse


class StandIn:
    """An import hook that supplies the stand-in. Put it after the hooks that find real modules."""

    @classmethod
    def find_spec(cls, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        drawing = name.partition(".")[0] in (DRAWING, "mpl_toolkits")
        loader: Any = cls
        return ModuleSpec(name, loader, is_package=True) if drawing else None

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        anything = _Uncallable(DRAWING, (), {})
        vars(module)["__getattr__"] = anything.__getattr__


def package_behind(error: BaseException, unset: dict[str, str]) -> str:
    """The missing package that caused an error, or nothing if the error is of another kind.

    `unset` holds the names that have no value for want of a package, each with that package.
    """
    if isinstance(error, NameError):
        return unset.get(error.name or "", "")
    # The message is read, and not the type, because a claim reports its failure in its own error.
    found = re.search(r"No module named '(\w+)[\w.]*'", str(error))
    return found[1] if found and (found[1] == DRAWING or found[1] not in sys.modules) else ""


def names_set_by(statement: ast.AST) -> set[str]:
    """The names that a statement defines, imports, assigns to or assigns into."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.alias):
        return {statement.asname or statement.name.partition(".")[0]}
    if isinstance(statement, ast.comprehension):  # its variables are its own
        return set()
    if isinstance(getattr(statement, "ctx", None), ast.Store):
        while isinstance(statement, ast.Subscript | ast.Attribute):
            statement = statement.value
        if isinstance(statement, ast.Name):
            return {statement.id}
    return {name for part in ast.iter_child_nodes(statement) for name in names_set_by(part)}
