"""TypeScript types by json-schema-to-typescript, and Go types by quicktype."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from go_types import GoTypes, go_name

from agent_compose_conformance.schemas import Schema, reference_to, rewritten, schemas, types, with_bases
from agent_compose_conformance.schemas.bundles import JSON_VALUE, standard_form

NODE = Path(__file__).resolve().with_name("node")
GO_NOTICE = "Code generated from schemas/ by `tox -e generate`. DO NOT EDIT."
GO_MODULE = "agent-compose-runtime.invalid/contract"
NOT_MESSAGES = ("cli/", "common/", "host/system-context", "results/markers")


def write_host_types(folder: Path, notice: str) -> None:
    install_generators()
    messages = [schema["title"] for home, schema in schemas().items() if not home.startswith(NOT_MESSAGES)]
    go = GoTypes(messages)
    request = {
        "notice": notice,
        "goNotice": GO_NOTICE,
        "typescript": typescript_schema(messages),
        "go": {"definitions": go.structs},
    }
    generator = ["node", str(NODE / "generate.js")]
    sources = json.loads(subprocess.check_output(generator, input=json.dumps(request).encode()))
    files = {
        "typescript/types.ts": sources["typescript"],
        "typescript/constants.ts": f"// {notice}\n\n"
        + "".join(f"/** {text} */\nexport const {name} = {value};\n" for name, value, text in constants()),
        "go/types.go": sources["go"],
        "go/constants.go": "\n".join(go_constants(go.names)) + "\n",
        "go/go.mod": f"// {GO_NOTICE}\n\nmodule {GO_MODULE}\n\ngo 1.19\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def install_generators() -> None:
    if not shutil.which("npm"):
        sys.exit("the TypeScript and Go types need Node 20 and npm; --python-only leaves them as they are")
    wanted, installed = (NODE / "package-lock.json").read_bytes(), NODE / "node_modules/.installed-lock"
    if not installed.exists() or installed.read_bytes() != wanted:
        install = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run(install, check=True, cwd=NODE, stdout=sys.stderr)
        installed.write_bytes(wanted)


def constants() -> list[tuple[str, str, str]]:
    """Each as its name, its value in JSON, and its description."""
    markers = {f"{go_name(name)}Marker": rule for name, rule in types()["Markers"]["properties"].items()}
    rules = {"ContractVersion": types()["ContractVersion"], **markers}
    return [(name, json.dumps(rule["const"]), rule["description"]) for name, rule in rules.items()]


def go_constants(names: dict[str, list[str]]) -> Iterator[str]:
    yield from (f"// {GO_NOTICE}", "", "package contract")
    for name, value, text in constants():
        yield from ("", f"// {text}", f"const {name} = {value}")
    for prefix, values in sorted(names.items()):
        yield ""
        yield from (f"const {prefix}{go_name(value)} = {json.dumps(value)}" for value in values if value)


def typescript_schema(messages: list[str]) -> Schema:
    def adapted(node: Schema) -> Schema:
        node = standard_form(node)
        if "$ref" in node:
            # With a description beside it, the generator would copy the type under a numbered name.
            return {"allOf": [{"$ref": node.pop("$ref")}], **node} if "description" in node else node
        if "enum" in node.get("anyOf", [{}])[0]:
            # Plain `string` would swallow the known names, and editors would not offer them.
            del node["type"]
            node["anyOf"][1] = {"tsType": "(string & {})"}
        if node.get("type") == "object" and "properties" not in node:
            node.setdefault("additionalProperties", reference_to("JsonValue"))
        return node

    definitions = {name: rewritten(with_bases(schema), adapted) for name, schema in types().items()}
    return {
        "description": "Any message of the contract.",
        "anyOf": [reference_to(name) for name in messages],
        "$defs": definitions | {"JsonValue": JSON_VALUE},
    }
