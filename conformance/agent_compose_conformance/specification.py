"""The sections of the written specification, which cases point at and failures quote."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from agent_compose_conformance.catalog import PACKAGE_DIR


@dataclass(frozen=True)
class Section:
    """A `##` section. Its key is `<page>#<anchor>`."""

    key: str
    title: str
    text: str

    @property
    def location(self) -> str:
        return "docs/specification/" + self.key.replace("#", ".md#")


def _folder() -> Path:
    """A wheel carries the pages inside the package; a checkout has them under `docs`."""
    packaged = PACKAGE_DIR / "specification"
    return packaged if packaged.is_dir() else PACKAGE_DIR.parents[1] / "docs" / "specification"


def _read_page(page: Path) -> list[Section]:
    found: list[tuple[str, list[str]]] = []
    in_code = False
    for line in page.read_text(encoding="utf-8").splitlines():
        in_code ^= line.startswith("```")
        if line.startswith("## ") and not in_code:
            found.append((line[3:], []))
        elif found:
            found[-1][1].append(line)
    return [Section(f"{page.stem}#{anchor_of(title)}", title, "\n".join(lines).strip()) for title, lines in found]


def anchor_of(title: str) -> str:
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")


@cache
def sections() -> dict[str, Section]:
    """Every rule. The index page holds conventions, not rules, and is left out."""
    pages = sorted(page for page in _folder().glob("*.md") if page.name != "README.md")
    return {section.key: section for page in pages for section in _read_page(page)}


def section_for(key: str) -> Section:
    return sections().get(key) or Section(key, key, "This install lacks the specification's text.")
