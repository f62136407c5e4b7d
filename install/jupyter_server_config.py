"""Settings that lib3d-kernel gives the JupyterLab that it starts. It writes this file anew each time."""

from typing import TYPE_CHECKING

from traitlets.config import Config

if TYPE_CHECKING:

    def get_config() -> Config:
        """Jupyter provides this to a file of settings."""


TAGS = """a abbr b blockquote br caption code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd
li mark ol p pre progress s small span strong sub summary sup table tbody td tfoot th thead tr u ul"""
ATTRIBUTES = "align alt class colspan height id max rowspan start title value width"


def allows(tag: str, name: str, value: str) -> bool:
    if (tag, name) == ("a", "href"):
        return not "".join(c for c in value if c > " ").lower().startswith("data:")
    return (tag, name) == ("img", "src") or name in ATTRIBUTES.split()


def clean_html(html: "str | bytes") -> str:
    """Keeps what Markdown makes, and nothing that runs.

    "Export as HTML" sanitizes by default, and nbconvert's own filter then turns even headings and paragraphs into text.
    """
    import bleach  # only for an export, so that JupyterLab starts no slower

    text = html.decode() if isinstance(html, bytes) else str(html)
    return str(bleach.clean(text, tags=TAGS.split(), attributes=allows, protocols=["http", "https", "mailto", "data"]))


get_config().HTMLExporter.filters = {"clean_html": clean_html}
