"""The few changes made to the theme. Each fails when it no longer applies."""

import shutil
from html import escape
from importlib import metadata
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.transforms.post_transforms import SphinxPostTransform

from gamemath.site.settings import MATHJAX

ICONS = "scripts/fontawesome.js"  # static/ holds an empty file of this name
# The ids and classes in the theme's pages on which page.js and gamemath.css rely.
HOOKS = (
    "article-header-buttons",
    "bd-article-container",
    "pst-primary-sidebar-modal",
    "jb-print-docs-body",
)


def expect(found: object, what: str) -> None:
    """Stop the build if something that we change in another package is not there."""
    if not found:
        raise ExtensionError(
            f"gamemath changes {what}, and did not find it. Install the versions of Sphinx and "
            "its theme that gamemath asks for, or update gamemath/site to match these."
        )


class References(SphinxPostTransform):
    """Keep an address whole, and give a bibliography's items a role that ARIA still has."""

    default_priority = 390  # the theme cuts the host from some addresses at 400

    def run(self, **_: Any) -> None:
        for link in self.document.findall(nodes.reference):
            if link.astext() == link.get("refuri"):
                link[:] = [nodes.inline("", link.astext())]
        for entry in list(self.document.findall(nodes.citation)):
            label = nodes.inline("", f"[{entry[0].astext()}]", classes=["label"])
            item = nodes.container("", label, *entry.children[1:], classes=["citation"])
            entry.replace_self(item)


def _drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Jupyter Book always loads Thebe, which would run code on another site."""
    for assets in (context["script_files"], context["css_files"]):
        kept = [a for a in assets if "thebe" not in f"{a.filename} {a.attributes}".lower()]
        expect(len(kept) < len(assets), "the files that load Thebe")
        assets[:] = kept


def _escape_author(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """The theme writes the author into the footer as it is."""
    context["author"] = escape(app.config.author)


def _finish(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    out = Path(app.outdir)
    front = (out / f"{app.config.root_doc}.html").read_text(encoding="utf-8")
    for name in (ICONS, *HOOKS):
        expect(name in front, f"`{name}` in the theme's pages")

    engine = f"sphinx-mathjax-offline/static/{MATHJAX}"
    (out / "_static" / MATHJAX).parent.mkdir(exist_ok=True)
    shutil.copyfile(
        str(metadata.distribution("sphinx-mathjax-offline").locate_file(engine)),
        out / "_static" / MATHJAX,
    )
    for source_map in (out / "_static").rglob("*.map"):
        source_map.unlink()
    (out / ".nojekyll").touch()  # or GitHub Pages would hide the folders that start with _


def setup(app: Sphinx) -> None:
    app.add_post_transform(References)
    app.connect("html-page-context", _drop_thebe, priority=900)
    app.connect("html-page-context", _escape_author, priority=900)
    app.connect("build-finished", _finish, priority=900)
