"""Find the numbers in a piece of text, in digits or in words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from gamemath.notebook.claims.numbers import NUMBER, parse, rounded
from gamemath.notebook.ties.labels import LABELS

SMALL = 10  # number words up to this one are too common as ordinary words to need a tie

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_UNITS += " fifteen sixteen seventeen eighteen nineteen"
_PLACES = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_PLACES += " thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]

CARDINALS = {word: n for n, word in enumerate(_UNITS.split())}
CARDINALS |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
ORDINALS = {word: n for n, word in enumerate(_PLACES.split())}
ORDINALS |= {f"{word[:-1]}ieth": 10 * n for n, word in enumerate(_TENS, 2)}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6}
SCALES |= {"billion": 10**9, "trillion": 10**12, "quadrillion": 10**15}
PARTS = {word: n for word, n in ORDINALS.items() if n > 2} | {"half": 2, "quarter": 4}
PARTS |= {f"{word}th": n for word, n in SCALES.items() if word != "dozen"}
OTHERS: dict[str, int | Fraction] = {"none": 0, "half": Fraction(1, 2), "once": 1, "twice": 2}
OTHERS |= {"double": 2, "triple": 3}


def _any(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


# The pattern of a number is built from the smallest pieces up. Its named groups tell `_read` which
# kind of number was found.
_DIGIT = _any(_UNITS.split()[1:10])  # one, ..., nine
_BELOW_100 = rf"(?:{_any(_TENS)}[-\s]{_DIGIT}\b|{_any(CARDINALS)})"  # forty-two, twelve
_MULTIPLIER = rf"(?:half\sa|{_BELOW_100})[-\s]"
_SCALED = rf"(?:{_MULTIPLIER})?{_any(SCALES)}(?:[-\s]{_any(SCALES)})*"  # two hundred thousand
_AND = r"\s(?:and\s)?"
_LARGE = rf"{_SCALED}(?:{_AND}{_SCALED})*(?:{_AND}{_BELOW_100})?"  # one million two hundred and six
_PER_CENT = r"\s?(?:%|per\s?cent\b)"

# A dash is a minus sign in "is -7", but not straight after a word or a number, as in "5-7". So
# either nothing of that kind stands before the number, or the number starts without a sign.
_NO_FALSE_SIGN = r"(?:(?<![\w)\]}%.-])|(?![-−+]))"
_CASED_FIGURES = rf"(?-i:{NUMBER.pattern})"  # units keep their case: 9bn, but not 9BN

_IN_FIGURES = rf"""
    (?P<figures>{_NO_FALSE_SIGN}{_CASED_FIGURES})  # −£1.5M, 47%, 2/9, 3e9
    (?: (?P<spelt>{_PER_CENT})                     # 47 per cent
      | (?P<th>st|nd|rd|th)\b                      # 3rd
    )?
"""
_AS_A_GLYPH = r"(?P<glyph>[⁰¹²³⁴-⁹]+|[¼-¾⅐-⅞①-⒛])"  # raised digits, ⅔, or a number in a ring
# The first choice that fits is taken, so "two thirds" must come before "two".
_IN_WORDS = rf"""
    (?P<count>an?|{_DIGIT})[-\s](?P<part>{_any(PARTS)})s?  # a third, two thirds
    | (?P<words>{_LARGE}|{_BELOW_100})
      (?!-{_any(ORDINALS)})                                # but not the start of twenty-first
      (?:fold|(?P<in_words>{_PER_CENT}))?                  # tenfold, ten per cent
    | (?P<place>(?:{_any(_TENS)}-)?{_any(ORDINALS)})       # third, twenty-first
    | (?P<other>{_any(OTHERS)})                            # none, half, twice
"""
_NUMBER = re.compile(
    rf"{_IN_FIGURES} | {_AS_A_GLYPH} | \b(?:{_IN_WORDS})\b", re.VERBOSE | re.IGNORECASE
)


@dataclass(frozen=True)
class Numeral:
    """A number as written at `start`. `unit` is its last digit's size, or 0 if it is exact."""

    text: str
    start: int
    value: Fraction
    unit: Fraction
    small: bool  # a word such as "one" or "second", which may not be a number at all
    form: re.Match[str] = field(compare=False, repr=False)  # its parts, as they were found

    @property
    def end(self) -> int:
        """Where it ends in the text."""
        return self.start + len(self.text)

    @property
    def percent(self) -> bool:
        """Whether it is written as a percentage."""
        return bool(re.search(_PER_CENT, self.text, re.IGNORECASE))

    def overstates(self, known: Fraction) -> bool:
        """Whether it has decimals finer than `known`, the size of a value's last sure digit."""
        return 0 < self.unit < known and "." in self.text

    def shows(self, value: Fraction, known: Fraction = Fraction()) -> bool:
        """Whether this is the value, rounded as written. Zeros may stand for unknown digits."""
        unit = self.unit and max(self.unit, known)
        return not self.overstates(known) and self.value == rounded(value, unit)


def _from_figures(text: str) -> tuple[Fraction, Fraction]:
    value, unit = parse(text) or (Fraction(), Fraction())  # only a fraction over 0 has no value
    in_thousands = text.endswith(",000") and unit == 1 and abs(value) >= 10_000
    return value, Fraction(1000) if in_thousands else unit


def _from_words(text: str) -> tuple[Fraction, Fraction]:
    total, group, unit = Fraction(), Fraction(), 1
    for word in re.findall(r"\w+", text):
        if word in SCALES:
            unit = SCALES[word]
            group = (group or 1) * Fraction(unit)
            if unit >= 1000:
                total, group = total + group, Fraction()
        elif word not in ("a", "and"):
            group, unit = group + (OTHERS | CARDINALS | ORDINALS)[word], 1
    return total + group, Fraction(unit, 2 if text.startswith("half") else 1)


def _read(found: re.Match[str]) -> tuple[Fraction, Fraction]:
    if found["figures"]:
        value, unit = _from_figures(found["figures"])
        return (value / 100, unit / 100) if found["spelt"] else (value, unit)
    if found["glyph"]:
        plain = unicodedata.normalize("NFKC", found["glyph"]).replace("⁄", "/").strip("().")
        return Fraction(plain), Fraction()
    if found["part"]:
        count = CARDINALS.get(found["count"].lower(), 1)
        return Fraction(count, PARTS[found["part"].lower()]), Fraction()
    value, unit = _from_words((found["words"] or found["place"] or found["other"]).lower())
    if found["in_words"]:
        return value / 100, unit / 100
    return value, unit if value >= 1 else Fraction()


def numerals(text: str, *, with_labels: bool = False) -> Iterator[Numeral]:
    """Every number in a text, apart from labels such as "Table 3" and "(1997)".

    >>> [str(n.value) for n in numerals("Table 3: .99, 9M, 3e9, twenty-five, two thirds, 5%")]
    ['99/100', '9000000', '3000000000', '25', '2/3', '1/20']
    """
    if not with_labels:
        text = LABELS.sub(lambda label: "#" * len(label[0]), text)
    for found in _NUMBER.finditer(text):
        value, unit = _read(found)
        worded = not (found["figures"] or found["glyph"] or found["in_words"])
        small = worded and max(value.numerator, value.denominator) <= SMALL
        yield Numeral(found[0], found.start(), value, unit, small, found)


def from_latex(maths: str) -> str:
    r"""Maths as text in which `numerals` finds what a reader would see.

    >>> from_latex(r"p_0=\frac{2}{9}\approx22\%").split()
    ['p', '=', '2/9', '22%']
    """
    maths = re.sub(r"(?<=\d)(?:\{,\}|\\,)(?=\d{3})", ",", maths).replace(r"\%", "%")
    maths = re.sub(r"(?<=\d)\s?(?=[a-zA-Z])", "  ", maths)  # 2k is a product
    maths = re.sub(r"_(?:\d|\{\d\})", " ", maths)  # a subscript is part of a name
    maths = re.sub(
        r"\\[dt]?frac\s*(?:\{([\d,]+)\}|(\d))(?:\{([\d,]+)\}|(\d))", r" \1\2/\3\4", maths
    )
    maths = re.sub(r"(?<=\d)\s*\\(?:times|cdot)\s*10\^(?:\{(-?\d+)\}|(\d))", r"e\1\2", maths)
    return re.sub(r"\\[a-zA-Z]+|\\\\\[[^]]*\]", " ", maths)
