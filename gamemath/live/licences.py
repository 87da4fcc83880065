"""Write `licences.txt`, on all that a site redistributes, and link it from every page.

A licence's text comes from the package that was installed or fetched. Where a package carries
none, the same standard text comes from another, or else the file says where to read it.
"""

import json
import re
import sys
import sysconfig
import zipfile
from collections.abc import Iterator
from email import message_from_bytes
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

from sphinx.application import Sphinx

from gamemath.live import runtime
from gamemath.report import Report

FILE = "licences.txt"
IS_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
OPENING = """\
Licences of {title}

This site redistributes the works below, each under its own licence. Tests and
headers are left out of the Python wheels, source maps and Font Awesome's script
are left out of the theme, and Pyodide's two scripts are renamed from .mjs to .js.
"""

# The installed packages whose scripts, styles and images Sphinx copies into _static.
IN_STATIC = (
    "sphinx",
    "sphinx-book-theme",
    "pydata-sphinx-theme",
    "myst-nb",
    "pygments",
    "sphinx-copybutton",
    "sphinx-design",
    "sphinx-thebe",
    "sphinx-togglebutton",
)


class Work(NamedTuple):
    """Something that the site carries: where its source is, and the texts of its licence."""

    name: str
    source: str
    texts: list[str]


def _text(contents: bytes) -> str:
    return contents.decode(errors="replace").replace("\r\n", "\n").strip("\n")


def _carried_by(package: str, pattern: str = IS_LICENCE.pattern) -> list[str]:
    """The texts of the files of an installed package whose names match. It may be missing."""
    try:
        files = metadata.files(package) or []
    except metadata.PackageNotFoundError:
        return []
    named = (file for file in files if re.search(pattern, file.name, re.IGNORECASE))
    return [_text(Path(file.locate()).read_bytes()) for file in sorted(named)]


def _package(fields: Any, texts: list[str]) -> Work:
    """A Python package, with the address that its metadata gives for its source or its home."""
    links = [link.partition(",") for link in fields.get_all("Project-URL") or ()]
    found = [url.strip() for label, _, url in links if re.search("(?i)source|repo|home", label)]
    source = found[-1] if found else fields.get("Home-page", "the Python package of this name")
    return Work(f"{fields['Name']} {fields['Version']}", source, texts)


def _standard_texts() -> dict[str, list[str]]:
    """Licences' words by their SPDX names, from packages that are always installed."""
    # Only from the grant onwards, since what comes before it names that package's own authors.
    mit = [text[text.index("Permission is") :] for text in _carried_by("pytest", "^LICENSE$")]
    bsd = [text[text.index("Redistribution and") :] for text in _carried_by("jinja2", "^LICENSE")]
    return {"MIT": mit, "Apache-2.0": _carried_by("requests", "^LICENSE$"), "BSD-3-Clause": bsd}


def _crates(bill: dict[str, Any]) -> Iterator[str]:
    """The notices of the Rust crates in a wheel's CycloneDX bill of materials, then their texts."""
    crates = [
        part
        for part in bill.get("components", ())
        if part.get("purl", "").startswith("pkg:cargo/")
        and part.get("scope") != "excluded"  # which only helped to compile it
    ]
    if not crates:
        return
    yield (
        "These Rust crates are compiled into it. The address of each has its source, with its\n"
        "own licence files. After the list comes each licence that it names."
    )
    named: set[str] = set()
    for crate in crates:
        name, version = crate["name"], crate["version"]
        terms = " AND ".join(licence["expression"] for licence in crate["licenses"])
        named |= set(re.findall(r"[\w.-]+", terms)) - {"AND", "OR", "WITH"}
        yield (
            f"{name} {version}, by {crate.get('author') or 'its contributors'}\n"
            f"  {terms}\n  https://docs.rs/crate/{name}/{version}/source/"
        )
    texts = _standard_texts()
    for name in sorted(named):
        yield "\n\n".join([f"{name}: https://spdx.org/licenses/{name}.html", *texts.get(name, ())])


def _wheel(file: Path) -> Work:
    with zipfile.ZipFile(file) as wheel:
        names = [name for name in wheel.namelist() if ".dist-info/" in name]
        about = next(name for name in names if name.endswith("/METADATA"))
        fields = message_from_bytes(wheel.read(about))
        texts = [_text(wheel.read(name)) for name in names if IS_LICENCE.search(name)]
        for bill in (name for name in names if name.endswith(".cyclonedx.json")):
            texts += _crates(json.loads(wheel.read(bill)))
    return _package(fields, [text for text in texts if text])


def _pythons_licence() -> list[str]:
    """The text that came with the Python which runs the build."""
    folders = [sysconfig.get_path("stdlib"), sys.base_prefix]
    files = [Path(folder, name) for folder in folders for name in ("LICENSE.txt", "LICENSE")]
    return [_text(file.read_bytes()) for file in files if file.is_file()][:1]


def _in_python(site: Path) -> Iterator[Work]:
    """The browser's Python, if the site has it."""
    version = runtime.PYODIDE.release[1]
    folder = site / "python" / version
    if not folder.is_dir():
        return
    pyodide = (
        "Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n"
        "Its WebAssembly also holds Emscripten's runtime, and the C libraries that Python needs.\n"
        "Its source names each of them, and they keep their own licences."
    )
    yield Work(
        f"Pyodide {version}",
        f"https://github.com/pyodide/pyodide/tree/{version}",
        [pyodide, *_carried_by("fqdn")],  # JupyterLab needs fqdn, which has the same licence
    )
    python = (
        "Python Software Foundation License, and those of the software that it incorporates:\n"
        f"https://docs.python.org/{runtime.PYTHON}/license.html"
    )
    yield Work(
        f"Python {runtime.PYTHON} and its standard library, as Pyodide builds them",
        f"https://github.com/python/cpython/tree/{runtime.PYTHON}",
        [python, *_pythons_licence()],
    )
    yield from map(_wheel, sorted(folder.glob("*.whl")))


def _in_pages() -> Iterator[Work]:
    """The pages' scripts, styles, icons and fonts."""
    mathjax = "Copyright The MathJax Consortium. Apache License 2.0."
    apache = _standard_texts()["Apache-2.0"]
    yield Work("MathJax 3", "https://github.com/mathjax/MathJax-src", [mathjax, *apache])
    for name in IN_STATIC:
        yield _package(metadata.metadata(name), _carried_by(name))
    # These come inside the packages above, which carry no more than a notice of them.
    mit = "MIT License: https://opensource.org/license/mit"
    yield Work("Bootstrap", "https://github.com/twbs/bootstrap", [f"The Bootstrap Authors. {mit}"])
    yield Work("Popper", "https://github.com/floating-ui/floating-ui", [f"Federico Zivolo. {mit}"])
    yield Work("clipboard.js", "https://github.com/zenorocha/clipboard.js", [f"Zeno Rocha. {mit}"])
    yield Work("Tabler Icons", "https://github.com/tabler/tabler-icons", [f"Paweł Kuna. {mit}"])
    yield Work(
        "Font Awesome Free",
        "https://github.com/FortAwesome/Font-Awesome",
        ["Fonticons, Inc. Fonts: SIL OFL 1.1. Code: MIT. https://fontawesome.com/license/free"],
    )
    yield Work(
        "The DejaVu fonts, in the figures",
        "https://github.com/dejavu-fonts/dejavu-fonts",
        _carried_by("matplotlib", "^LICENSE_DEJAVU$"),
    )


def _our_own(report: Report) -> Iterator[Work]:
    """The report, if it has a licence, and the code of gamemath that travels with it."""
    own = report.root / "LICENSE"
    texts = [_text(own.read_bytes())] if own.is_file() else []
    if texts:
        yield Work(report.title, report.repository or "notebooks.zip, on this site", texts)
    if (ours := _carried_by("game-math-reproduced", "^LICENSE$")) not in ([], texts):
        yield Work("gamemath", "notebooks.zip, on this site", ours)


def notices(report: Report, site: Path) -> str:
    """A list of the works in a site, and then each one's source and licence."""
    works = [*_our_own(report), *_in_python(site), *_in_pages()]
    sections = [OPENING.format(title=report.title), "\n".join(f"- {work.name}" for work in works)]
    for work in works:
        sections.append(f"\n{'=' * 79}\n{work.name}\nSource: {work.source}\n{'=' * 79}")
        sections += dict.fromkeys(work.texts)
    return "\n\n".join(sections) + "\n"


def _link(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    link = f'<p><a href="{context["pathto"](FILE, 1)}">Licences</a></p>'
    context["theme_extra_footer"] = (context.get("theme_extra_footer") or "") + link


def _write(app: Sphinx, error: Exception | None) -> None:
    if not error and app.builder.format == "html":
        site = Path(app.outdir)
        # Without the byte order mark, a browser has to guess the encoding of a text file.
        (site / FILE).write_bytes(notices(Report.at(app.srcdir), site).encode("utf-8-sig"))


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("html-page-context", _link)
    app.connect("build-finished", _write)
    return {"parallel_read_safe": True}
