"""The buttons that lead to a report's repository. Each appears only where it would work."""

from html import escape
from typing import Any
from urllib.parse import urlsplit

from sphinx.application import Sphinx
from sphinx.config import Config

from gamemath.report import Report

GITHUB, GITLAB = "https://github.com", "https://gitlab.com"
# The hosts on which the theme knows the address of a file.
PROVIDERS = {GITHUB: "github", GITLAB: "gitlab", "https://bitbucket.org": "bitbucket"}
BUTTONS = (
    "use_repository_button",
    "use_source_button",
    "use_edit_page_button",
    "use_issues_button",
)
BINDER, COLAB = "https://mybinder.org", "https://colab.research.google.com"


def _launchers(report: Report, site: str, folders: list[str]) -> dict[str, str]:
    """The services that can open a chapter from this repository."""
    found = {}
    # There a chapter takes its library from the repository itself, or from the published site.
    has_library = report.baseurl or (report.root / "gamemath").is_dir()
    # The theme's link to Binder is right on these hosts only, and not for a group within a group.
    if has_library and site in (GITHUB, GITLAB) and len(folders) == 2:
        found["binderhub_url"] = BINDER
    if site == GITHUB:
        found["colab_url"] = COLAB
    return found


def theme_options(report: Report, options: dict[str, Any]) -> dict[str, Any]:
    """The theme's options for the repository. `options` may name a provider or a launcher."""
    address = urlsplit(report.repository)
    site, folders = f"{address.scheme}://{address.netloc}", address.path.strip("/").split("/")
    provider = options.get("repository_provider") or PROVIDERS.get(site)
    if not provider or len(folders) < 2:
        # Any of these would stop the theme, and Jupyter Book's default is its own repository.
        return {"repository_url": "", "launch_buttons": {}} | dict.fromkeys(BUTTONS, False)
    chosen = {name: value for name, value in options.get("launch_buttons", {}).items() if value}
    launchers = _launchers(report, site, folders) | chosen
    return {
        "repository_url": report.repository,
        "repository_provider": provider,
        "repository_branch": report.branch,
        "use_repository_button": True,
        "use_source_button": True,
        "launch_buttons": launchers | {"notebook_interface": "jupyterlab"},
    }


def _configure(app: Sphinx, config: Config) -> None:
    config.html_theme_options |= theme_options(Report.at(app.srcdir), config.html_theme_options)


def _plain_link(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """A repository on any other host gets one button, which opens its address."""
    address = Report.at(app.srcdir).repository
    if address and not app.config.html_theme_options["repository_url"]:
        button = {
            "type": "link",
            "url": escape(address),
            "tooltip": "Source repository",
            "icon": "fas fa-code-branch",
            "label": "source-repository-button",
        }
        context["header_buttons"].insert(0, button)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _configure, priority=420)
    app.connect("html-page-context", _plain_link, priority=700)  # after the theme's own buttons
