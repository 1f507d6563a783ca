"""What a host may rely on, and how a later contract can break it. As a program, it prints the present snapshot."""

import json
from importlib import import_module

from agent_compose_conformance.schemas import listed_values, referred, rewritten, schemas, type_homes, types

#: Schemas that a host or a script writes. Constants count too, since a host may hold a copy of them.
_INPUTS = ("cli/", "host/", "workflow/", "stream/input-frame", "results/markers")
#: Those that a runtime writes and also reads.
_BOTH = ("storage/", "host/exec-request", "workflow/shell-result")
_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
_PROSE = ("description", "examples", "x-metavar")
_ALL_KINDS = {"string", "integer", "number", "boolean", "null", "array", "object"}


def snapshot():
    def bare(node):
        return {keyword: value for keyword, value in node.items() if keyword not in _PROSE}

    modules = ["", ".base", *("." + home.replace("/", ".").replace("-", "_") for home in schemas())]
    return {
        "types": {name: {"home": type_homes()[name], **rewritten(schema, bare)} for name, schema in types().items()},
        "python": {module: _names_in(module) for module in (f"agent_compose_contract{name}" for name in modules)},
    }


def _names_in(module):
    """The package's own names that can be imported from `module`, and the attributes of the models that it defines."""
    names = []
    for name, value in vars(import_module(module)).items():
        origin = getattr(value, "__module__", "")
        if origin.startswith("agent_compose_contract") or (name.isupper() and name[0] != "_" and "." not in module):
            names.append(name)
            if origin == module:
                names += (f"{name}.{field}" for field in getattr(value, "model_fields", ()))
    return " ".join(names)


def breaks(old, new):
    found = []
    for module, names in old["python"].items():
        kept = new["python"].get(module, "").split()
        found += (f"{module}.{name} is gone" for name in names.split() if name not in kept)
    for name, schema in old["types"].items():
        home = schema["home"]
        if new["types"].get(name, {}).get("home") != home:
            found.append(f"{name} is gone from {home}")
        elif schema.get("x-aliases", {}).items() - new["types"][name].get("x-aliases", {}).items():
            found.append(f"{name} lost an alias")
        elif not home.startswith("common/"):  # Those are judged where they are used.
            comparison = _Comparison(old["types"], new["types"], home)
            found += comparison.of(schema, new["types"][name], name)
    return list(dict.fromkeys(found))


class _Comparison:
    def __init__(self, old_types, new_types, home):
        self._old_types, self._new_types = old_types, new_types
        self._is_input = home.startswith(_INPUTS + _BOTH)
        self._is_output = home.startswith(_BOTH) or not home.startswith(_INPUTS)

    def of(self, old, new, place):
        if old.get("default") != new.get("default"):
            yield f"{place} has another default"
        if old.get("x-variable") and not new.get("x-variable"):
            yield f"{place} is no longer read from its variable"
        yield from (
            f"{place} has another {key}" for key in ("x-command", "x-positional") if old.get(key) != new.get(key)
        )
        old, new = _whole(old, self._old_types), _whole(new, self._new_types)
        place = old.get("title", place)
        if self._is_input:
            yield from (f"{place} now refuses some input: {what}" for what in _beyond(old, new))
        if self._is_output:
            yield from (f"{place} may now give more: {what}" for what in _beyond(new, old))
        yield from self._of_variants(old, new, place)
        yield from self._of_fields(old, new, place)
        for keyword in ("items", "additionalProperties"):
            inner = [side.get(keyword, {}) for side in (old, new)]
            if any(inner) and False not in inner:
                yield from self.of(*inner, f"{place}[]")

    def _of_variants(self, old, new, place):
        before, now = _variants(old), _variants(new)
        yield from (f"{place} lost its variant {name}" for name in before if name not in now)
        if self._is_output and before:
            yield from (f"{place} has the new variant {name}" for name in now if name not in before)
        for name in (name for name in before if name in now):
            yield from self.of(before[name], now[name], name)

    def _of_fields(self, old, new, place):
        before, now = ({k: rule for k, rule in side.get("properties", {}).items() if rule} for side in (old, new))
        if "properties" not in old:
            return
        was_required, is_required = set(old.get("required", ())), set(new.get("required", ()))
        was_closed, is_closed = (side.get("additionalProperties") is False for side in (old, new))
        if self._is_input and is_closed and not was_closed:
            yield f"{place} now refuses unknown fields"
        for field in before | now:
            if field not in now:
                yield f"{place}.{field} is gone"
            elif field in is_required - was_required:
                # Even in an output: an earlier runtime does not write it.
                yield f"{place}.{field} is newly required"
            elif self._is_output and field in was_required - is_required:
                yield f"{place}.{field} may now be absent"
            elif field in before:
                yield from self.of(before[field], now[field], f"{place}.{field}")
            elif self._is_output and (was_closed or field in old["properties"]):
                yield f"{place}.{field} is new, but readers refuse it"


def _whole(schema, all_types):
    """The schema that a `$ref` means, with the fields that it inherits."""
    schema = all_types[referred(schema)] if "$ref" in schema else schema
    for base in (_whole(base, all_types) for base in schema.get("allOf", ())):
        inherited = {"required": base.get("required", []) + schema.get("required", [])}
        schema = schema | inherited | {"properties": base["properties"] | schema["properties"]}
    return schema


def _variants(schema):
    return {referred(variant): variant for variant in schema.get("oneOf") or schema.get("anyOf") or ()}


def _kinds(schema):
    kinds = schema.get("type", "object" if _variants(schema) else "string" if "enum" in schema else _ALL_KINDS)
    kinds = {kinds} if isinstance(kinds, str) else set(kinds)
    return kinds | {"integer"} if "number" in kinds else kinds


def _beyond(schema, limit):
    """What `schema` allows and `limit` does not."""
    yield from sorted(_kinds(schema) - _kinds(limit))
    values, allowed = listed_values(schema), listed_values(limit)
    if allowed and (not values or (schema.get("x-open") and not limit.get("x-open"))):
        yield "any value"
    elif allowed and not (limit.get("x-open") and set(allowed) <= set(values)):
        yield from (json.dumps(value) for value in values if value not in allowed)
    for sign, keywords in ((1, _LOWER_BOUNDS), (-1, _UPPER_BOUNDS)):
        for keyword in keywords:
            if keyword in limit and (keyword not in schema or sign * schema[keyword] < sign * limit[keyword]):
                yield f"beyond {keyword} {limit[keyword]}"
    if limit.get("pattern", schema.get("pattern")) != schema.get("pattern"):
        yield "another pattern"


if __name__ == "__main__":
    sections = (
        f'"{title}": {{\n' + ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in entries.items()) + "\n}"
        for title, entries in snapshot().items()
    )
    print("{\n" + ",\n".join(sections) + "\n}")
