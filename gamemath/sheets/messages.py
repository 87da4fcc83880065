"""Messages that say which argument would settle a doubt.

A programmer needs to read `column=3`, and a player needs the label of a control on the page. So
such a message is ordinary text for the first, and also carries the pieces that it was made of. An
explorer puts them together again with its own labels.

>>> message = joined("If it is the gold, choose it with ", setting("column", 3))
>>> message
'If it is the gold, choose it with column=3'
>>> message.pieces
(('If it is the gold, choose it with ', ''), ('column=3', 'column'))
"""


class Message(str):
    """A remark, or the text of a ValueError. An f-string would drop its pieces: use `joined`."""

    pieces: tuple[tuple[str, str], ...]  #: each one's text, and the argument that it names, if any


def _message(*pieces: tuple[str, str]) -> Message:
    message = Message("".join(text for text, _ in pieces))
    message.pieces = pieces
    return message


def setting(argument: str, value: object) -> Message:
    """The words `argument=value`, for which an explorer shows the label of a control."""
    return _message((f"{argument}={value}", argument))


def joined(*texts: str | Exception) -> Message:
    """Texts, and the messages of errors, one after another and with their pieces kept."""
    pieces: list[tuple[str, str]] = []
    for text in texts:
        said = text.args[0] if isinstance(text, Exception) and text.args else text
        pieces += getattr(said, "pieces", [(str(text), "")])
    return _message(*pieces)
