"""A claim's note is plain text, except for links to other claims: `[17%](#dice.seven)`."""

from markdown_it import MarkdownIt

_LINKS = MarkdownIt("zero").enable("link")


def pieces(note: str) -> list[tuple[str, str]]:
    """A note as pieces of text, each with the id that it links to, or with nothing."""
    found, id = [], ""
    for token in _LINKS.parseInline(note)[0].children or ():
        if token.type == "link_open":
            id = str(token.attrs["href"]).removeprefix("#")
        elif token.type == "link_close":
            id = ""
        else:
            found.append((token.content, id))
    return found


def plain(note: str) -> str:
    """A note with its links as plain words."""
    return "".join(text for text, _ in pieces(note))
