"""The templates in `pages/`, which escape every value that they are given."""

import re
from functools import cache
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment

PAGES = Path(__file__).with_name("pages")

_NOT_HTML = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def rendered(template: str, **values: object) -> str:
    """A filled template. A character that HTML cannot hold becomes the replacement character."""
    page = StringIO()  # `render` would hold every escaped value, and keep the garbage collector busy
    page.writelines(_environment().get_template(template).generate(values))
    return _NOT_HTML.sub("\ufffd", page.getvalue())


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(PAGES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters["digest"] = _digest
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def _digest(source: str) -> str:
    """How a Content Security Policy names one inline style or script."""
    from base64 import b64encode
    from hashlib import sha256

    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
