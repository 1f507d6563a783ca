"""HTML in which text is escaped unless it was built here."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

from agent_compose_runtime.views.wording import plain


@dataclass(frozen=True)
class Html:
    source: str


Content = Html | str | None | Iterable["Content"]


def element(name: str, classes: str, *children: Content, **attributes: str) -> Html:
    """An underscore in an attribute's name stands for a hyphen."""
    pairs = {"class": classes, **attributes}.items()
    written = "".join(f' {key.replace("_", "-")}="{_source(value)}"' for key, value in pairs if value)
    return Html(f"<{name}{written}>{_source(children)}</{name}>")


def _source(content: Content) -> str:
    if isinstance(content, Html):
        return content.source
    if isinstance(content, str):
        return escape(plain(content))
    return "".join(map(_source, content or ()))
