"""Say a message with the labels of controls, where a programmer would read names of arguments.

A library's message that names an argument is a string which also carries its `pieces`. Each piece
is a pair: its text, and the argument that it names, or "". Any string with that attribute will do,
so a library need import nothing of ours.
"""

from gamemath.notebook.explorers.functions import Explorer

_VERBS = ("must", "is", "needs", "cannot", "should")


def with_labels(message: str, explorer: Explorer) -> str:
    """A message for the page. Only a piece that names one of the controls is changed."""
    controls = {control.argument or name: control for name, control in explorer.controls.items()}
    words: list[str] = []
    for text, argument in getattr(message, "pieces", [(message, "")]):
        if (control := controls.get(argument)) is None:
            words.append(text)
        elif control.folded and words:  # the page unfolds only a control that opens the message
            words.append(f"“{control.label}”, under “{control.folded}”")
        else:
            words.append(f"“{control.label}”")
    return "".join(words)


def refusal(error: ValueError, explorer: Explorer) -> str:
    """The words with which the page refuses an input.

    An explorer's own error needs no pieces if its subject is a control: "sides must be even".
    """
    if error.args and hasattr(error.args[0], "pieces"):
        return with_labels(error.args[0], explorer)
    subject, _, rest = str(error).partition(" ")
    if subject in explorer.controls and rest.partition(" ")[0] in _VERBS:
        return f"“{explorer.controls[subject].label}” {rest}"
    return str(error)
