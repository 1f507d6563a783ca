"""The Markdown reference: one page for each folder of schemas."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from origins import names_by_origin, origin_of

from agent_compose_conformance.schemas import Schema, types
from agent_compose_runtime.cli.parser import argument_syntax, default_text
from agent_compose_runtime.contract.schemas import load_schema, variable_name

BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "minLength": "length ≥"}


def write_reference_pages(schemas: Path, pages: Path, notice: str) -> None:
    pages.mkdir(parents=True)
    index = [f"<!-- {notice} -->", "# Reference", "", introduction(), "", "| schema | describes |", "| --- | --- |"]
    for folder in sorted({path.parent for path in schemas.glob("*/*.json")}):
        lines = [f"<!-- {notice} -->", f"# Reference: {folder.name}"]
        for path in sorted(folder.glob("*.json")):
            name = f"{folder.name}/{path.stem}"
            schema = load_schema(name)
            lines += schema_section(name, schema)
            summary = schema["description"].split(". ")[0].rstrip(".")
            index.append(f"| [{name}]({folder.name}.md#{anchor(path.stem)}) | {cell(summary)} |")
        (pages / f"{folder.name}.md").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (pages / "README.md").write_text("\n".join(index) + "\n", encoding="utf-8")


def introduction() -> str:
    version = types()["ContractVersion"]["const"]
    return f"""Version {version} of [the contract](../contract.md). Each flag and field says where it is from:

| from | means |
| --- | --- |
| original | the TypeScript runtime has it, at commit 2949b09 |
| later host | later versions of its host send or read it |
| ours | only this runtime has it |"""


def schema_section(name: str, schema: Schema) -> Iterator[str]:
    module = "agent_compose_contract." + name.replace("/", ".").replace("-", "_")
    yield from ("", f"## {name.split('/')[1]}", "")
    yield f"Schema [`{name}`](../../schemas/{name}.json), model `{module}.{schema['title']}`."
    if "x-command" in schema:
        yield from command_body(schema)
        return
    yield from type_body(schema["title"], schema)
    for title, definition in schema.get("$defs", {}).items():
        yield from ("", f"### {title}", *type_body(title, definition))


def command_body(schema: Schema) -> Iterator[str]:
    yield from ("", f"`agent-compose-runtime {schema['x-command']}`: {schema['description']}")
    if schema["properties"]:
        yield from ("", "| argument | from | meaning |", "| --- | --- | --- |")
    for name, field in schema["properties"].items():
        required = " Required." if name in schema.get("required", ()) else ""
        default = f" Default: `{text}`." if (text := default_text(field)) else ""
        variable = f" Also read from `${variable_name(name)}`." if field.get("x-variable") else ""
        meaning = f"{cell(field['description'])}{required}{default}{variable}"
        yield f"| `{argument_syntax(name, field)}` | {origin_of(schema['title'], name)} | {meaning} |"


def type_body(title: str, schema: Schema) -> Iterator[str]:
    yield from ("", escaped(schema["description"]))
    for base in schema.get("allOf", ()):
        yield from ("", f"Has all the fields of {type_text(base)}.")
    if schema.get("properties"):
        yield from ("", "| field | required | from | type | meaning |", "| --- | --- | --- | --- | --- |")
        for name, field in schema["properties"].items():
            if field is False:
                continue
            required = "yes" if name in schema.get("required", ()) else ""
            meaning = cell(field.get("description", "") + about_names(f"{title}.{name}", field))
            yield f"| `{name}` | {required} | {origin_of(title, name)} | {cell(type_text(field))} | {meaning} |"
        if absent := [f"`{name}`" for name, field in schema["properties"].items() if field is False]:
            yield from ("", f"It never has {' or '.join(absent)}.")
    elif schema.keys() & {"type", "oneOf", "anyOf"}:
        yield from ("", f"Type: {type_text(schema)}.{about_names(title, schema)}")
    if aliases := schema.get("x-aliases"):
        yield from ("", "Aliases: " + ", ".join(f"`{alias}`" for alias in aliases) + ".")


def about_names(owner: str, schema: Schema) -> str:
    added = {origin: names for origin, names in names_by_origin(owner).items() if origin != "original"}
    notes = [f"{', '.join(f'`{name}`' for name in names)}: {origin}." for origin, names in added.items()]
    return "".join(f" {note}" for note in notes + ["More names may be added."] * bool(schema.get("x-open")))


def type_text(schema: Schema) -> str:
    if "$ref" in schema:
        file, _, pointer = schema["$ref"].partition("#")
        name = pointer.rpartition("/")[2] or Path(file).stem
        page = f"{Path(file).parent.name}.md" if "/" in file else ""
        return f"[{name}]({page}#{anchor(name)})"
    if variants := schema.get("oneOf") or schema.get("anyOf"):
        return " or ".join(type_text(variant) for variant in variants)
    if "const" in schema or "enum" in schema:
        return ", ".join(f"`{json.dumps(value)}`" for value in schema.get("enum") or [schema["const"]])
    if "items" in schema:
        return f"array of {type_text(schema['items'])}"
    if isinstance(schema.get("additionalProperties"), dict):
        return f"map of {type_text(schema['additionalProperties'])}"
    kind = schema.get("type", "any")
    words = [kind if isinstance(kind, str) else " or ".join(kind)]
    words += [f"{sign} {schema[keyword]}" for keyword, sign in BOUNDS.items() if keyword in schema]
    return " ".join([*words, f"`{schema['pattern']}`"] if "pattern" in schema else words)


def anchor(heading: str) -> str:
    return heading.lower()


def escaped(text: str) -> str:
    """Outside code spans, Markdown would take `<uuid>` for a tag."""
    return re.sub(r"(`[^`]*`)|<", lambda match: match[1] or "&lt;", text)


def cell(text: str) -> str:
    return escaped(text).replace("|", "\\|")
