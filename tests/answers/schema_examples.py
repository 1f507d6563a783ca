"""Random values, each with a schema that is written around it, so that the value is usually valid."""

import random

NAMES = ["a", "b", "value", "two words", 'say "hi"', "__json__"]
SCALARS = [None, None, True, False, 0, 3, 0.07, -2.5, "", "ab", "A1", 'say "hi"', "two\nlines"]
PATTERNS = ["", "^[^!]*$", "^(?!x)", r"^[^\_]*$", r"\b|^$"]


def examples(seed, count):
    chance = random.Random(seed)
    for _ in range(count):
        writer = _Writer(chance)
        value = writer.value(3)
        yield {**writer.schema(value), "$defs": writer.definitions}, value


class _Writer:
    def __init__(self, chance):
        self.chance, self.definitions = chance, {}

    def sometimes(self, share=0.15):
        return self.chance.random() < share

    def value(self, depth):
        kind = self.chance.choice(["scalar", "list", "object", "object"] if depth else ["scalar"])
        if kind == "list":
            return [self.value(depth - 1) for _ in range(self.chance.randrange(3))]
        if kind == "object":
            names = self.chance.sample(NAMES if self.sometimes() else NAMES[:3], self.chance.randrange(4))
            return {name: self.value(depth - 1) for name in names}
        return self.chance.choice(SCALARS)

    def other(self):
        return self.plain(self.value(1))

    def schema(self, value):
        match self.chance.randrange(20):
            case 0:
                return {}
            case 1:
                return {"enum": [value, self.value(1)]}
            case 2 | 3:
                branches = self.chance.sample([self.plain(value), self.other(), self.other()], 3)
                return {self.chance.choice(["anyOf", "oneOf"]): branches}
            case 4:
                return {"allOf": [self.plain(value), self.plain(value)]}
            case 5 | 6:
                target = self.schema(value)
                self.definitions[name := f"d/{len(self.definitions)}"] = target
                beside = self.plain(value) if self.sometimes(0.3) else {"description": "Reused."}
                return {"$ref": f"#/$defs/{name.replace('/', '~1')}", **beside}
            case 7:
                return {**self.plain(value), "not": self.other()}
            case 8:
                return {"if": self.other(), "then": self.other(), "else": self.plain(value)}
            case 9:
                return {"anyOf": [self.plain(value), {"type": "array", "items": {"$ref": "#"}}]}
        return self.plain(value)

    def plain(self, value):
        if isinstance(value, dict):
            schema, extras = self.object(value)
        elif isinstance(value, list):
            schema = {"type": "array", "items": {"anyOf": [*map(self.schema, value), {"type": "null"}]}}
            extras = {"uniqueItems": True, "maxItems": 2, "contains": {}, "minContains": 0}
            if value and self.sometimes(0.3):
                schema = {"type": "array", "prefixItems": list(map(self.schema, value))}
                extras |= {"items": False, "unevaluatedItems": False}
        elif isinstance(value, str):
            schema = {"type": "string"}
            extras = {"pattern": self.chance.choice(PATTERNS), "maxLength": 9, "format": "slug", "const": value}
        elif value is None or isinstance(value, bool):
            schema, extras = {"type": ["boolean", "null"]}, {"const": value}
        else:
            schema = {"type": "integer" if isinstance(value, int) else "number"}
            extras = {"minimum": value, "exclusiveMaximum": 4, "multipleOf": 0.01, "enum": [value, 1]}
        extras |= {"x-order": 1, "discriminator": {"propertyName": "a"}, "title": "Thing"}
        return schema | {keyword: held for keyword, held in extras.items() if self.sometimes()}

    def object(self, value):
        properties = {name: self.schema(item) for name, item in value.items()}
        absent = {name: self.plain(self.value(0)) for name in NAMES[:3] if name not in value and self.sometimes(0.5)}
        schema = {"type": "object", "required": [name for name in value if self.sometimes(0.5)]}
        if value and self.sometimes():
            rest = properties.pop(next(iter(value)))
            schema |= {"additionalProperties": rest} if self.sometimes(0.5) else {"patternProperties": {"": {}}}
        elif self.sometimes(0.4):
            schema["additionalProperties"] = False
        extras = {"unevaluatedProperties": False, "minProperties": len(value), "propertyNames": {"maxLength": 9}}
        return schema | {"properties": properties | absent}, extras | {"dependentRequired": {"a": list(value)}}
