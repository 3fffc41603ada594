"""Fills the templates. Whatever is put into one is escaped, so users' text stays text."""

from __future__ import annotations

import base64
import hashlib
import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from neurosym.lang.presentation import Presentation, css_fonts
from neurosym.lang.registry import language_of, languages
from neurosym.views import palette, shapes

# XML cannot hold these even when escaped, and UTF-8 cannot hold a lone surrogate.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")

_PAGE_LANGUAGE = "en"

_TEMPLATES = Environment(
    loader=PackageLoader("neurosym.views"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def lang_attribute(text: str) -> Markup:
    """The pages speak English, so users' text in another language says so, for fonts and speech."""
    code = language_of(text).code
    return Markup("" if code == _PAGE_LANGUAGE else f' lang="{code}"')


def _upright_codes() -> list[str]:
    return [each.code for each in languages() if not each.part(Presentation).has_italics]


_TEMPLATES.filters["lang"] = lang_attribute
_TEMPLATES.globals.update(palette=palette, kinds=shapes.KINDS, outline=shapes.outline)
_TEMPLATES.globals.update(fonts=lambda first: Markup(css_fonts(first)), upright=_upright_codes)


def render(template: str, **values: Any) -> str:
    return _UNWRITABLE.sub("\ufffd", _TEMPLATES.get_template(template).render(values))


@cache
def script_of(*names: str) -> dict[str, str]:
    """A page's script, and the hash by which its security policy admits that one alone."""
    source = "\n".join(map(render, names))
    digest = base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
    return {"source": source, "hash": f"sha256-{digest}"}
