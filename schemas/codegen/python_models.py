"""The package `agent_compose_contract`: pydantic models by datamodel-code-generator."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

from agent_compose_conformance.schemas import Schema, rewritten, schemas, type_homes, type_name, types
from agent_compose_conformance.schemas.unions import Union, unions

TEMPLATES = Path(__file__).resolve().with_name("templates")
ROOT = TEMPLATES.parents[2]

OPTIONS = """
    --input-file-type jsonschema --no-allow-remote-refs
    --output-model-type pydantic_v2.BaseModel --base-class agent_compose_contract.base.ContractModel
    --base-class-map {"AgentEventFrame":"agent_compose_contract.base.EventCarrier"}
    --additional-imports agent_compose_contract.unions.OneOf,agent_compose_contract.unions.Variant,typing.Annotated
    --target-python-version 3.11 --target-pydantic-version 2.14 --formatters builtin --use-exact-imports
    --disable-warnings
    --use-annotated --use-type-alias --enum-field-as-literal all --snake-case-field
    --use-missing-sentinel --strict-nullable --use-schema-description --use-field-description
""".split()  # noqa: SIM905


def write_models(package: Path, notice: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for home in schemas():
            copy = Path(scratch, f"{home}.json")
            copy.parent.mkdir(exist_ok=True)
            copy.write_text(json.dumps(generator_input(home)))
        annotations = {name: {"one_of": one_of(union)} for name, union in unions().items()}
        run_tool(
            "datamodel_code_generator",
            *OPTIONS,
            *("--input", scratch, "--output", package, "--custom-file-header", f"# {notice}"),
            *("--custom-template-dir", TEMPLATES, "--extra-template-data", json.dumps(annotations)),
        )
    for template in (TEMPLATES / "package").iterdir():
        text = Template(template.read_text()).substitute(contract_version=types()["ContractVersion"]["const"])
        (package / template.stem).write_text(f"# {notice}\n{text}")
    (package / "py.typed").touch()
    style = ("--quiet", "--no-cache", "--config", ROOT / "pyproject.toml", package)
    run_tool("ruff", "check", "--fix-only", *style)
    run_tool("ruff", "format", *style)


def generator_input(home: str) -> Schema:
    def adapted(node: Schema) -> Schema:
        # Examples would be built again at every import.
        node.pop("examples", None)
        if "properties" in node:
            # `OneOf` refuses the fields that are `false`.
            node["properties"] = {name: field(rule) for name, rule in node["properties"].items() if rule is not False}
        return node

    def field(rule: Schema) -> Schema:
        name = type_name(rule["$ref"], home) if "$ref" in rule else None
        if name == "FrameEvent":
            # Programs read it as a dict. `typed_event` gives the model.
            return {"description": "The event as it came. `typed_event` is its model.", "type": "object"}
        if "not" in rule:
            # The generator has no `not`.
            rule["pattern"] = f"^(?!{rule.pop('not')['const']}$)"
        if (types()[name] if name else rule).get("x-open"):
            known: Schema = {keyword: rule.pop(keyword) for keyword in ("$ref", "type", "enum") if keyword in rule}
            return rule | {"anyOf": [*_lists_in(known, home), {"type": "string"}]}
        return rule

    schema: Schema = rewritten(schemas()[home], adapted)
    return schema


def _lists_in(known: Schema, home: str) -> list[Schema]:
    """The lists of names that make up `known`. Naming each keeps `Provider` importable from the modules that had it."""
    if "$ref" not in known:
        return [known]
    name, file = type_name(known["$ref"], home), known["$ref"].partition("#")[0]
    choices = schemas()[type_homes()[name]]["$defs"][name].get("anyOf", ())
    return [{"$ref": file + choice["$ref"]} if "$ref" in choice else choice for choice in choices] or [known]


def one_of(union: Union) -> str:
    arguments = [repr(union.tag)]
    for variant in union.variants:
        facts = [f"{name}={value!r}" for name, value in vars(variant).items() if value and name != "name"]
        arguments.append(f"Variant({', '.join([variant.name, *facts])})")
    return f"OneOf({', '.join(arguments)})"


def run_tool(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", *arguments], check=True, cwd=ROOT)
