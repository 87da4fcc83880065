"""Deck specs: what makes a deck legal, and the TOML files that say so."""

import os
import reprlib
import tomllib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from gamemath.sheets.text import decode, read_bytes
from lib._checks import known, whole
from lib.data import FOLDER

FORMAT = 1
MAX_SIZE = 250
MAX_CARDS = 50_000
MAX_CONSTRAINTS = 50
MAX_BYTES = 2_000_000


def _bounds(least: object, most: object) -> tuple[int, int]:
    least, most = whole("least", least), whole("most", most)
    if least > most:
        raise ValueError(f"least ({least}) is above most ({most})")
    return least, most


def _items(name: str, value: Any, kind: type, what: str, limit: int = MAX_CARDS) -> tuple[Any, ...]:
    """`value` as a tuple whose items are each a `kind`. It is never read far past `limit`."""
    listed = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
    items = tuple(islice(value, limit + 1)) if listed else ()
    if not (listed and all(isinstance(item, kind) for item in items)):
        raise ValueError(f"{name} must be a list of {what}, not {reprlib.repr(value)}")
    if len(items) > limit:
        raise ValueError(f"the number of {name} is past the limit of {limit:,}")
    return items


def _store(frozen: object, **values: object) -> None:
    """Keep checked values as plain ints and tuples, which hash and cannot overflow."""
    for name, value in values.items():
        object.__setattr__(frozen, name, value)


@dataclass(frozen=True)
class Group:
    """Cards that the rules treat alike. `copies` holds each card's (least, most) copies.

    `names` has a name for each card, or is one name to be numbered. It changes no count.
    """

    name: str
    copies: tuple[tuple[int, int], ...]
    names: tuple[str, ...] | str = field(default="", compare=False)

    def __post_init__(self) -> None:
        pairs = _items("copies", self.copies, Collection, "(least, most) pairs")
        if any(len(pair) != 2 for pair in pairs):
            raise ValueError("copies must be a list of (least, most) pairs")
        _store(self, copies=tuple(_bounds(*pair) for pair in pairs))
        if not isinstance(self.names, str):
            _store(self, names=_items("names", self.names, str, "names in quotes"))
            if len(self.names) != len(pairs):
                raise ValueError(
                    f"names must list as many names as there are cards: {len(pairs)}, "
                    f"not {len(self.names)}"
                )

    def card(self, index: int) -> str:
        """The name of the card at this index of `copies`."""
        if isinstance(self.names, str):
            return f"{self.names or self.name} no. {index + 1}"
        return self.names[index]


@dataclass(frozen=True)
class Constraint:
    """The deck holds from `least` to `most` cards of these groups together."""

    groups: tuple[str, ...]
    least: int = 0
    most: int | None = None

    def __post_init__(self) -> None:
        least, most = _bounds(self.least, self.least if self.most is None else self.most)
        names = _items("groups", self.groups, str, "group names")
        if not names:
            raise ValueError("groups must be a list of group names, and is empty")
        if len(set(names)) < len(names):
            raise ValueError(f"groups names a group twice: {list(names)}")
        _store(self, groups=names, least=least, most=None if self.most is None else most)


@dataclass(frozen=True)
class Spec:
    """A deck of exactly `size` cards from `groups` that meets every one of `constraints`."""

    size: int
    groups: tuple[Group, ...]
    constraints: tuple[Constraint, ...] = ()
    name: str = ""

    def __post_init__(self) -> None:
        _store(
            self,
            size=whole("size", self.size, 0, MAX_SIZE),
            groups=_items("groups", self.groups, Group, "Groups"),
            constraints=_items(
                "constraints", self.constraints, Constraint, "Constraints", MAX_CONSTRAINTS
            ),
        )
        whole("the number of cards", sum(len(group.copies) for group in self.groups), 0, MAX_CARDS)
        names = {group.name: None for group in self.groups}
        if len(names) < len(self.groups):
            raise ValueError("two groups have the same name")
        for number, constraint in enumerate(self.constraints, 1):
            for name in constraint.groups:
                if name not in names:
                    known(f"group in constraints[{number}].groups:", name, names)

    def group(self, name: str) -> Group:
        """The group of this name."""
        groups = {group.name: group for group in self.groups}
        return groups[known("group", name, groups)]

    def where(self, *groups: str, least: int = 0, most: int | None = None) -> "Spec":
        """This spec with one more constraint.

        >>> from lib.decks import count
        >>> count(scenario("starter").where("champions", "mutations", least=7, most=7))
        252
        """
        return replace(self, constraints=(*self.constraints, Constraint(groups, least, most)))

    def lift(self, *groups: str) -> "Spec":
        """This spec without its constraints on exactly these groups.

        >>> from lib.decks import count
        >>> count(scenario("starter").lift("commons"))
        2304
        """
        kept = tuple(rule for rule in self.constraints if set(rule.groups) != set(groups))
        if len(kept) == len(self.constraints):
            raise ValueError(f"no constraint is on exactly the groups {list(groups)}")
        return replace(self, constraints=kept)


def checked(spec: object) -> Spec:
    """Return `spec`, or raise a ValueError that says how to make one."""
    if not isinstance(spec, Spec):
        raise ValueError(
            f"spec must be a Spec, not {reprlib.repr(spec)}; "
            "make one with scenario(name), load(path) or loads(text)"
        )
    return spec


def _table(value: Any, keys: tuple[str, ...], required: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"expected a table with the keys {', '.join(keys)}, not {value!r}")
    for key in value:
        known("key", key, keys)
    for key in required:
        if key not in value:
            raise ValueError(f"the key {key!r} is missing")
    return value


def _group(name: str, value: Any, cards_before: int) -> Group:
    table = _table(value, ("cards", "least", "most", "names"), required=("cards", "most"))
    cards = whole("cards", table["cards"])
    whole("the number of cards", cards_before + cards, 0, MAX_CARDS)
    columns = []
    for key in ("least", "most"):
        given = table.get(key, 0)
        if isinstance(given, list) and len(given) != cards:
            raise ValueError(f"{key} lists {len(given)} numbers for {cards} cards")
        columns.append(given if isinstance(given, list) else [whole(key, given)] * cards)
    return Group(name, tuple(zip(*columns, strict=True)), table.get("names", ""))


def loads(text: str) -> Spec:
    """A spec from TOML text.

    >>> spec = loads('''
    ... size = 4
    ... [groups.spells]
    ... cards = 3
    ... most = 2
    ... ''')
    >>> spec.group("spells").copies
    ((0, 2), (0, 2), (0, 2))
    """
    if not isinstance(text, str):
        raise ValueError(f"text must be TOML text, not {reprlib.repr(text)}; load() reads a file")
    whole("the number of characters in a spec", len(text), 0, MAX_BYTES)
    try:
        top = tomllib.loads(text.replace("\xa0", " "))  # as pasted from a web page
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(f"not valid TOML: {error}") from None
    if whole("format", top.get("format", FORMAT), 1) > FORMAT:
        raise ValueError(f"format {top['format']} is newer than this version reads ({FORMAT})")
    _table(top, ("format", "name", "size", "groups", "constraints"), required=("size", "groups"))
    for key, kind, form in (
        ("name", str, "text in quotes"),
        ("groups", dict, "[groups.NAME] tables"),
        ("constraints", list, "[[constraints]] tables"),
    ):
        if not isinstance(top.get(key, kind()), kind):
            raise ValueError(f"{key} must be written as {form}")
    groups, constraints, cards = [], [], 0
    try:
        for name, value in top["groups"].items():
            key = f"groups.{name}"
            groups.append(_group(name, value, cards))
            cards += len(groups[-1].copies)
        for number, value in enumerate(top.get("constraints", []), 1):
            key = f"constraints[{number}]"
            constraints.append(
                Constraint(**_table(value, ("groups", "least", "most"), ("groups",)))
            )
    except ValueError as error:
        raise ValueError(f"{key}: {error}") from None
    return Spec(top["size"], tuple(groups), tuple(constraints), top.get("name", ""))


def load(path: str | os.PathLike[str]) -> Spec:
    """A spec from a TOML file. An error names the file and the key."""
    try:
        return loads(decode(read_bytes(Path(path).expanduser(), MAX_BYTES)))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def scenarios() -> dict[str, Path]:
    """The file of each Summoner Wars scenario that ships with the package, by name."""
    return dict(sorted((path.stem, path) for path in (FOLDER / "decks").glob("*.toml")))


def scenario(name: str) -> Spec:
    """One of the shipped `scenarios`.

    >>> scenario("starter").size
    21
    """
    files = scenarios()
    return loads(files[known("scenario", name, files)].read_text(encoding="utf-8"))
