"""The text of a file that a person saved, in whichever encoding their program chose."""

from pathlib import Path

_END_MARK = "\x1a"  # some Windows tools end a file with it


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's bytes. A file past `limit` is refused without being read whole."""
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(f"the file is past the limit of {limit // 1_000_000} MB")
    return data


def plain(text: str) -> str:
    """The text with plain line ends, and with no mark at its start or its end."""
    if "\0" in text:
        raise ValueError("this is not a text file: it holds NUL characters")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").removesuffix(_END_MARK)


def decode(data: bytes, word: str = "") -> str:
    """The `plain` text of a file, in the likeliest of the encodings that chardet finds.

    With few letters to go by it may take a £ for an Ł, so a reader should rely on ASCII alone. Or
    it can name a `word` near the start of the text, and an encoding that spells it is preferred.
    """
    try:
        from chardet import EncodingEra, detect_all
    except ImportError:
        raise ValueError('reading a file needs a package: pip install "chardet>=7.8"') from None

    def spells_word(encoding: str) -> bool:
        return word.casefold() in data[:10_000].decode(encoding, "replace").casefold()

    # Left to itself it weighs DOS and mainframe encodings too, and looks at 200 kB only.
    guesses = detect_all(
        data.removesuffix(_END_MARK.encode()),
        ignore_threshold=True,
        encoding_era=EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
    )
    likeliest_first = [guess["encoding"] for guess in guesses if guess["encoding"]]
    if not likeliest_first:
        raise ValueError(
            "this is not a text file in a known encoding. If it is text, save it as UTF-8"
        )
    return plain(data.decode(max(likeliest_first, key=spells_word), "replace"))
