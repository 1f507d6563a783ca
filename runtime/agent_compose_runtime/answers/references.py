"""Where a schema's `$ref`s lead. Nothing is ever fetched.

The `referencing` library fails on a whole schema if one keyword is malformed or belongs to another draft.
"""

import re
from typing import Any, NamedTuple
from urllib.parse import unquote, urldefrag, urljoin

from agent_compose_runtime.answers.keywords import Schema, is_schema, subschemas

#: The name that stands for `$recursiveAnchor`, which is a dynamic anchor without one.
_RECURSIVE = ""
#: For each dynamic anchor, the outermost resource that has it on the way to a schema.
Scope = tuple[tuple[str, str], ...]


class Place(NamedTuple):
    #: The URI of the resource that a schema is part of.
    base: str
    pointer: str
    #: The resource's `$schema`, if any.
    draft: str = ""

    @property
    def old_draft(self) -> bool:
        return is_old_draft(self.draft)


def is_old_draft(uri: object) -> bool:
    """Whether a `$schema` names draft 7 or an earlier one."""
    return "draft-0" in str(uri)


class References:
    def __init__(self, root: Schema) -> None:
        self._places: dict[int, Place] = {}
        self._targets: dict[tuple[str, str], Schema] = {("", ""): root}
        self._dynamic: dict[str, dict[str, Schema]] = {}
        self._index(root, Place("", "#"))

    def place(self, schema: Schema) -> Place:
        return self._places[id(schema)]

    def entered(self, schema: Schema, scope: Scope) -> Scope:
        base = self.place(schema).base
        return tuple(sorted((dict.fromkeys(self._dynamic.get(base, ()), base) | dict(scope)).items()))

    def follow(self, schema: Schema, keyword: str, scope: Scope) -> Schema | bool:
        """The target of one of the schema's references. Raises `LookupError` or `ValueError` if there is none."""
        address, fragment = urldefrag(schema[keyword])
        base, fragment = _joined(self.place(schema).base, address), unquote(fragment)
        if (base, "") not in self._targets:
            self._index_metaschema(base)
        if keyword != "$ref" and fragment in self._dynamic.get(base, ()):
            return self._dynamic[dict(scope).get(fragment, base)][fragment]
        if not fragment.startswith("/"):
            return self._targets[base, fragment]
        target: Any = self._targets[base, ""]
        place = self.place(target)
        for step in fragment.split("/")[1:]:
            children = {str(index): item for index, item in enumerate(target)} if isinstance(target, list) else target
            if not isinstance(children, dict):
                raise LookupError(step)
            target = children[step.replace("~1", "/").replace("~0", "~")]
            place = self._places.get(id(target), place._replace(pointer=f"{place.pointer}/{step}"))
        if not is_schema(target):
            raise LookupError(fragment)
        if isinstance(target, dict) and id(target) not in self._places:
            # It stands below an unknown keyword, such as OpenAPI's `components`.
            self._index(target, place)
        found: Schema | bool = target
        return found

    def _index(self, schema: Schema, place: Place) -> None:
        if isinstance(draft := schema.get("$schema"), str):
            place = place._replace(draft=draft)
        name = schema.get("$id", schema.get("id"))
        if isinstance(name, str) and not (place.old_draft and "$ref" in schema):
            address, _, anchor = name.partition("#")
            base = _joined(place.base, address)
            self._targets.setdefault((base, ""), schema)
            self._targets.setdefault((base, anchor), schema)
            # After draft 4, `id` is only a name. Zod writes one into definitions whose `#` still means the root.
            if "$id" in schema or re.search("draft-0[34]", place.draft):
                place = place._replace(base=base)
        for keyword in ("$anchor", "$dynamicAnchor"):
            if isinstance(schema.get(keyword), str):
                self._targets.setdefault((place.base, schema[keyword]), schema)
        dynamic = _RECURSIVE if schema.get("$recursiveAnchor") is True else schema.get("$dynamicAnchor")
        if isinstance(dynamic, str):
            self._dynamic.setdefault(place.base, {}).setdefault(dynamic, schema)
        self._places[id(schema)] = place
        for pointer, inner in subschemas(schema):
            self._index(inner, place._replace(pointer=place.pointer + pointer))

    def _index_metaschema(self, uri: str) -> None:
        from jsonschema_specifications import REGISTRY

        self._index(REGISTRY.contents(uri), Place(uri, f"{uri}#"))


def _joined(base: str, address: str) -> str:
    try:
        return urljoin(base, address) if address else base
    except ValueError:
        return address
