"""Check a page's text: every number is tied or declared plain, and every bold finding is tied."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from gamemath.guard.documents import Block, Span
from gamemath.guard.facts import Facts
from gamemath.notebook.ties import meaning
from gamemath.notebook.ties.numerals import Numeral, numerals

ADVICE = (
    "Tie a result with a link, as in [47%](#key.claim) or [47%](#value.name), and list numbers that"
    " are not results in a comment, as in <!-- plain: 6 2018 -->."
)
DOLLARS = r"the text between two $ signs is read as maths, which breaks a tie: write money as \$25"
_END_OF_TIE = re.compile(r"\]\([^\s()]*#\w+\.")


class Size(NamedTuple):
    """What declaring a number plain allows: it, in digits or words. 6 does not allow 600%."""

    value: Fraction
    percent: bool

    @classmethod
    def of(cls, number: Numeral) -> "Size":
        """The size of a number as it is written."""
        return cls(abs(number.value), number.percent)


def declared(block: Block) -> dict[Size, str]:
    """The numbers that a block says are not results, by their size."""
    found = (number for comment in block.plain for number in numerals(comment, with_labels=True))
    return {Size.of(number): number.text for number in found}


def _spans(block: Block, facts: Facts) -> list[Span]:
    """A block's spans, once each tie has taken in the sign and the unit that stand beside it."""
    spans = [Span(""), *block.spans, Span("")]
    for place, tie in enumerate(spans):
        if not facts.is_tie(tie.target) or tie.title in meaning.TRUTH:
            continue
        before, after, text = spans[place - 1], spans[place + 1], tie.text.strip()
        so_far = "".join(span.text for span in spans[:place])
        sign, unit = meaning.beside(so_far, text, after.text)
        spans[place - 1] = replace(before, text=before.text.removesuffix(sign))
        spans[place] = replace(tie, text=sign + text + unit)
        spans[place + 1] = replace(after, text=after.text.removeprefix(unit))
    return spans


def _untied(block: Block, facts: Facts) -> list[Span]:
    """The text whose numbers no tie vouches for. One that "holds" vouches for words alone."""
    spans = _spans(block, facts)
    return [span for span in spans if not facts.is_tie(span.target) or span.title in meaning.TRUTH]


def _maths_broke_a_tie(block: Block, facts: Facts) -> bool:
    """Whether the end of a tie is left in the text, as in `[$25](#value.a) or [$9](#value.b)`."""
    after_maths = False
    for span in block.spans:
        after_maths = after_maths or span.kind == "maths"
        if _END_OF_TIE.search(span.text) and (after_maths or facts.is_tie(span.target)):
            return True
    return False


def broken(block: Block, page: str, facts: Facts) -> Iterator[str]:
    """What is wrong with a block's ties."""
    for span in _spans(block, facts):
        if facts.is_tie(span.target):
            try:
                result = facts.result(span.target, page)
                meaning.verify(span.text, span.title, span.target.partition("#")[2], result)
            except meaning.Broken as problem:
                yield str(problem)


def _is_notation(number: Numeral, span: Span) -> bool:
    """Whether a number is as common in maths as "one" is in prose, like those of 1 - p and 2n."""
    return span.kind == "maths" and number.text.lstrip("-+") in ("0", "1", "2")


def unsupported(block: Block, facts: Facts, plain: Collection[Size]) -> Iterator[str]:
    """A complaint about the untied numbers that are not among the plain ones."""
    loose = [
        number.text
        for span in _untied(block, facts)
        for number in numerals(span.text)
        if not (number.small or _is_notation(number, span) or Size.of(number) in plain)
    ]
    if loose:
        yield f"nothing supports {' '.join(dict.fromkeys(loose))}"


def _unused(block: Block, facts: Facts, plain: dict[Size, str]) -> Iterator[str]:
    """A complaint about the plain numbers that the block does not hold."""
    texts = (span.text for span in _untied(block, facts))
    used = {Size.of(number) for text in texts for number in numerals(text, with_labels=True)}
    if unused := [text for size, text in plain.items() if size not in used]:
        yield f"{' '.join(unused)} is declared plain, and is not in the text"


def in_block(block: Block, page: str, facts: Facts) -> Iterator[str]:
    """The problems of one block."""
    if _maths_broke_a_tie(block, facts):
        yield DOLLARS  # any other complaint would be about the wreckage
        return
    plain = declared(block)
    yield from broken(block, page, facts)
    yield from unsupported(block, facts, plain)
    if plain:
        yield from _unused(block, facts, plain)
    for text, targets in block.bold:
        if not any(map(facts.is_tie, targets)):
            yield f"the bold {text!r} is a finding with no tie: give it one, or use italics"


def in_pages(pages: dict[str, list[Block]], facts: Facts) -> Iterable[str]:
    """The problems of each page's blocks, with their places."""
    anywhere = {value for blocks in pages.values() for block in blocks for value in declared(block)}
    for page, blocks in pages.items():
        for block in blocks:
            if block.contents:
                found = unsupported(block, facts, anywhere)
            else:
                found = in_block(block, page, facts)
            yield from (f"{block.where}: {problem}" for problem in found)
