"""Each figure's files: the SVG of a fresh run, and its twin for the dark theme."""

import re
from collections.abc import Iterator

from gamemath.guard.guard import Guard
from gamemath.notebook.records import about, outputs

_EMBEDDED = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}">'
    '<image width="{0}" height="{1}" href="data:image/png;base64,{2}"/></svg>'
)


def _smaller(svg: str) -> str:
    """The same picture without its indentation, and with places to a hundredth of a point."""

    def shorten(attribute: re.Match[str]) -> str:
        return re.sub(r"(\.\d\d)\d+", r"\1", " ".join(attribute[0].split()))

    return re.sub(r">\s+<", "><", re.sub(r'\b[dxy]="[^"]*"', shorten, svg))


def _dark(svg: str, twins: dict[str, str]) -> str:
    return re.sub(r"#[0-9a-f]{6}\b", lambda colour: twins.get(colour[0], colour[0]), svg)


def files(checked: Guard) -> Iterator[tuple[str, str]]:
    """The name and the text of each file."""
    for notebook in checked.fresh.values():
        for _, output in outputs(notebook):
            found = about(output)
            if found["kind"] != "figure":
                continue
            if "image/svg+xml" in output.data:
                svg = _smaller(output.data["image/svg+xml"])
            else:  # in a draft, a chapter that fails to run keeps its committed pictures
                svg = _EMBEDDED.format(*found["size"], output.data["image/png"].strip())
            yield f"{found['name']}.svg", svg
            twins = output.metadata.get("image/svg+xml", {}).get("dark", {})
            yield f"{found['name']}-dark.svg", _dark(svg, twins)
