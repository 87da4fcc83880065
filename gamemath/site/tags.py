"""How the report names itself to reference managers: each page's meta tags, and CITATION.cff."""

from typing import Any

import yaml
from sphinx.application import Sphinx

from gamemath.notebook.claims.toc import read_yaml
from gamemath.report import Report
from gamemath.site.authors import Author, authors
from gamemath.site.book import book_of
from gamemath.site.markup import fill


def _cff_author(author: Author) -> dict[str, str]:
    if author.given:
        return {"family-names": author.name, "given-names": author.given}
    return {"name": author.name}


def for_zotero(author: Author) -> str:
    """Zotero takes a comma for the end of a surname, so a team's name must have none."""
    return str(author) if author.given else author.name.replace(",", "")


def citation_file(report: Report) -> str:
    """CITATION.cff: the report's own file, if it has one, under what `_config.yml` says."""
    own = report.root / "CITATION.cff"
    defaults = {
        "cff-version": "1.2.0",
        "message": "Please cite this report with its version, and the id of the claim.",
        "authors": [_cff_author(author) for author in authors(report)],
    }
    facts = {
        "title": report.title,
        "abstract": report.description,
        "version": report.version,
        "date-released": report.released,
        "url": report.baseurl,
        "repository-code": report.repository,
    }
    fields = defaults | (read_yaml(own) if own.exists() else {})
    fields |= {key: value for key, value in facts.items() if value}
    return yaml.safe_dump(fields, sort_keys=False, allow_unicode=True)


def _add_tags(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    report, front = book_of(app).report, page == app.config.root_doc
    title = app.env.titles[page].astext() if page in app.env.titles and not front else report.title
    tags = [
        ("citation_title", title),
        *(("citation_author", for_zotero(author)) for author in authors(report)),
        ("citation_publication_date", report.released.replace("-", "/")),
        ("citation_book_title", "" if front else report.title),
        ("citation_language", app.config.language),
        ("citation_public_url", context.get("pageurl")),
        ("DC.type", "book" if front else "bookSection"),
        ("description", report.description if front else ""),
        ("book_title", report.title),
        *(("book_author", str(author)) for author in authors(report)),
        ("book_version", report.version),
    ]
    context["metatags"] = context.get("metatags", "") + fill(app, page, "tags", tags=tags)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_tags)
