"""Any text or value, made fit to print."""

import json
import re
from typing import Any

import yaml

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """A runtime's output must not steer a terminal, or make XML invalid."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


class _Dumper(yaml.SafeDumper):
    """Writes a text of several lines as a block, so that a script looks like one."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def as_yaml(value: object, *, for_reading: bool = True) -> str:
    """What is not for reading is for a file, and keeps to ASCII: YAML takes some other characters for line ends."""
    # The round trip parts the objects that YAML would otherwise write as aliases.
    plain = json.loads(json.dumps(value))
    return yaml.dump(plain, Dumper=_Dumper, sort_keys=False, allow_unicode=for_reading, width=110)
