"""The contract in the shape of Go's types. Go has no unions, so each is one struct with all its variants' fields."""

import re

from agent_compose_conformance.schemas import Schema, listed_values, referred, resolved, types
from agent_compose_conformance.schemas.unions import members, object_forms


class GoTypes:
    def __init__(self, messages: list[str]) -> None:
        self.structs: dict[str, Schema] = {}
        #: Lists of names. Their fields are plain strings, since quicktype would merge and rename equal lists.
        self.names: dict[str, list[str]] = {}
        for message in messages:
            self._merged([types()[message]], message)

    def _merged(self, rules: list[Schema], name: str) -> Schema:
        """The type that holds a value of any of `rules`. `name` is for one that the contract has no name for."""
        targets = [resolved(rule) for rule in rules]
        heading = {}
        if all("title" in target and target == targets[0] for target in targets):
            name, heading = targets[0]["title"], {"description": targets[0]["description"]}
        if all("properties" in target or members(target) for target in targets):
            name = name if heading else _shared_base(targets) or name
            self.structs[name] = heading | self._struct([form for rule in rules for form in object_forms(rule)], name)
            return {"$ref": f"#/definitions/{name}"}
        kind, *other_kinds = {_kind(target) for target in targets}
        if other_kinds or kind is None:
            return {}
        if kind == "string" and all(map(listed_values, targets)):
            self.names[name] = list(dict.fromkeys(value for target in targets for value in listed_values(target)))
            return {"type": kind, "description": f"See the constants {name}..."}
        if inner := {"array": "items", "object": "additionalProperties"}.get(kind):
            return {"type": kind, inner: self._merged([target.get(inner, {}) for target in targets], f"{name}Item")}
        return {"type": kind}

    def _struct(self, forms: list[Schema], name: str) -> Schema:
        properties = {}
        for field in dict.fromkeys(field for form in forms for field, rule in form["properties"].items() if rule):
            holders = [form for form in forms if form["properties"].get(field)]
            rules = [form["properties"][field] for form in holders]
            merged = self._merged(rules, name + go_name(field))
            lines = list(dict.fromkeys(rule["description"] for rule in (*rules, merged) if "description" in rule))
            if len(holders) < len(forms):
                lines.append(f"Only in {', '.join(form['title'] for form in holders)}.")
            properties[field] = merged | ({"description": "\n".join(lines)} if lines else {})
        required = [field for field in properties if all(field in form.get("required", ()) for form in forms)]
        return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def go_name(text: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", text))


def _kind(schema: Schema) -> str | None:
    """None for a value that may be of several types."""
    kind = schema.get("type", "string" if "enum" in schema else None)
    return kind if isinstance(kind, str) else None


def _shared_base(objects: list[Schema]) -> str | None:
    first, *others = ([referred(base) for base in schema.get("allOf", ())] for schema in objects)
    return next((base for base in first if all(base in bases for bases in others)), None)
