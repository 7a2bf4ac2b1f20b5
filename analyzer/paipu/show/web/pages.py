"""What the pages share: their templates, and a policy that lets nothing run but our own script."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from paipu.words import printable, say


def render_page(template: str, scripts: Sequence[str] = ("viewer.js",), **values: Any) -> str:
    """Only a page with more `scripts` than the viewer's may speak to its server."""
    pages = Environment(
        loader=PackageLoader("paipu.show.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["printable"] = printable
    script = "".join(
        files("paipu.show.web").joinpath("templates", *name.split("/")).read_text("utf-8") for name in scripts
    )
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-{digest}'"
    policy += "; connect-src 'self'" * (len(scripts) > 1)
    pages.globals |= {"say": say, "script": Markup(script), "policy": policy}
    return pages.get_template(template).render(**values)
