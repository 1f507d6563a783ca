"""The YAML at the top of a Markdown file, as people write it for skills and roles."""

import re
from typing import NamedTuple

from agent_compose_runtime.javascript.js_text import trim

_FRONT_MATTER = r"(?ms)\A\s*---[ \t]*\n(.*?)^---[^\n]*"


class FrontMatter(NamedTuple):
    #: Each value as it stands in the file, with the lines that continue it.
    written: dict[str, str]
    #: The texts that YAML reads; none if it refuses the block, as it does much that people write.
    parsed: dict[str, str]
    #: What follows the block.
    body: str


def read_front_matter(text: str, names: tuple[str, ...]) -> FrontMatter:
    text = re.sub("\r\n?", "\n", text)
    block = re.match(_FRONT_MATTER, text)
    if block is None:
        return FrontMatter({}, {}, text)
    return FrontMatter(_written_fields(block[1], names), _yaml_fields(block[1]), text[block.end() :])


def _yaml_fields(block: str) -> dict[str, str]:
    import yaml

    try:
        # This loader builds only strings, lists and maps, so `name: 1.10` stays as it was written.
        document = yaml.load(block, Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        return {}
    fields = document if isinstance(document, dict) else {}
    return {key: value for key, value in fields.items() if isinstance(value, str)}


def _written_fields(block: str, names: tuple[str, ...]) -> dict[str, str]:
    # A value goes on in lines that are indented further, and in the items of a list, which need not be.
    continuation = r"(?:\n[ \t]*)*\n\1[ \t]+\S.*|(?:\n[ \t]*(?:#.*)?)*\n\1[ \t]*- .*"
    entries = re.findall(rf"""(?m)^([ \t]*)["']?({"|".join(names)})["']?[ \t]*:(.*(?:{continuation})*)""", block)
    # The last of the least indented lines wins, so that a nested `name:` is not taken for the file's.
    return {key: trim(value) for _, key, value in sorted(entries, key=lambda entry: -len(entry[0]))}
