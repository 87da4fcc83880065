"""The site's own nodes: a template to be filled in, and a fold."""

from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.osutil import relative_uri
from sphinx.writers.html5 import HTML5Translator

from gamemath.notebook.claims import render
from gamemath.notebook.claims.claim import VERDICTS
from gamemath.notes import pieces
from gamemath.site.book import book_of

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(render=render, pieces=pieces, VERDICTS=VERDICTS)


def relative(page: str, address: str) -> str:
    """An address that starts from the top of the site, as a link from a page."""
    file, mark, anchor = address.partition("#")
    return relative_uri(f"{page}.html", file) + mark + anchor


def fill(app: Sphinx, page: str, name: str, /, **values: Any) -> str:
    """A template's markup for a page. It also gets `book`, `page`, `titles` and `url(address)`."""
    url = partial(relative, page)
    template = TEMPLATES.get_template(f"{name}.html")
    return template.render(values, book=book_of(app), page=page, url=url, titles=app.env.titles)


class Template(nodes.General, nodes.Element):
    """Stands for a template until every page has been read, since it may link to any of them."""


def template(name: str, /, **values: Any) -> Template:
    """A node that becomes `templates/<name>.html`, filled with these values."""
    return Template(template=name, values=values)


class FillTemplates(SphinxPostTransform):
    default_priority = 20

    def run(self, **_: Any) -> None:
        for node in list(self.document.findall(Template)):
            markup = fill(self.app, self.env.docname, node["template"], **node["values"])
            node.parent.replace(node, nodes.raw("", markup, format="html"))


def section(title: str, *children: nodes.Node) -> nodes.section:
    """A section for a directive to return. It is listed in the page's contents."""
    heading = nodes.title("", title, classes=["generated"])
    id = nodes.make_id(title) or title
    return nodes.section("", heading, *children, ids=[id])


class Fold(nodes.General, nodes.Element):
    """Children that are hidden behind their `summary`, which has a pip for each of `verdicts`."""


def _open(writer: HTML5Translator, node: Fold) -> None:
    writer.body.append(writer.starttag(node, "details", CLASS="fold"))
    pips = "".join(f'<span class="pip {verdict}"></span>' for verdict in node.get("verdicts", ()))
    writer.body.append(f"<summary>{pips}{writer.encode(node['summary'])}</summary>\n")


def _close(writer: HTML5Translator, node: Fold) -> None:
    writer.body.append("</details>\n")


def setup(app: Sphinx) -> None:
    app.add_node(Template)
    app.add_node(Fold, html=(_open, _close))
    app.add_post_transform(FillTemplates)
