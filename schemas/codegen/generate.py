"""Regenerate `generated/` and `docs/reference/` from the schemas. With --check, list what is stale."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from reference_pages import write_reference_pages

from agent_compose_runtime.contract.schemas import load_schema

CODEGEN = Path(__file__).resolve().parent
ROOT = CODEGEN.parents[1]
OUTPUT_FOLDERS = ("generated", "docs/reference")
NOTICE = "Generated from schemas/ by `tox -e generate`. Do not edit."

MODEL_OPTIONS = """
    --input-file-type jsonschema --no-allow-remote-refs
    --output-model-type pydantic_v2.BaseModel --base-class agent_compose_contract.base.ContractModel
    --target-python-version 3.11 --target-pydantic-version 2.14 --formatters builtin --use-exact-imports
    --use-annotated --use-type-alias --enum-field-as-literal all --snake-case-field
    --use-missing-sentinel --strict-nullable --use-schema-description --use-field-description
""".split()  # noqa: SIM905


def run_tool(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", *arguments], check=True, cwd=ROOT)


def write_models(package: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        schemas = Path(scratch, "schemas")
        for source in (ROOT / "schemas").glob("*/*.json"):
            schema = dict(load_schema(f"{source.parent.name}/{source.stem}"))
            # Examples would be built again at every import.
            schema.pop("examples", None)
            copy = schemas / source.parent.name / source.name
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(json.dumps(schema))
        run_tool(
            "datamodel_code_generator",
            *MODEL_OPTIONS,
            *("--input", schemas, "--output", package, "--custom-file-header", f"# {NOTICE}"),
        )
    for template in (CODEGEN / "templates").iterdir():
        (package / template.stem).write_text(f"# {NOTICE}\n{template.read_text()}")
    (package / "py.typed").touch()
    style = ("--quiet", "--no-cache", "--config", ROOT / "pyproject.toml", package)
    run_tool("ruff", "check", "--fix-only", *style)
    run_tool("ruff", "format", *style)


def write_man_page(page: Path) -> None:
    from argparse_manpage.manpage import Manpage

    from agent_compose_runtime.cli.parser import build_parser

    # Where argparse wraps depends on the terminal and on Python's version; man wraps by itself.
    os.environ["COLUMNS"] = "10000"
    parser = build_parser()
    heading = {"project_name": parser.prog, "manual_title": "User Commands", "description": "run coding agents"}
    manual = Manpage(parser, format="single-commands-section", _data=heading)
    # Without a date the page is the same on every day.
    manual.date = ""
    page.parent.mkdir(parents=True)
    page.write_text(f'.\\" {NOTICE}\n{manual}')


def files_below(root: Path) -> dict[Path, bytes]:
    return {
        path.relative_to(root): path.read_bytes()
        for folder in OUTPUT_FOLDERS
        for path in (root / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def generate() -> dict[Path, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        write_models(root / "generated/agent_compose_contract")
        write_man_page(root / "generated/man/agent-compose-runtime.1")
        write_reference_pages(ROOT / "schemas", root / "docs/reference", NOTICE)
        return files_below(root)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if a file is stale")
    check = parser.parse_args().check
    fresh, present = generate(), files_below(ROOT)
    stale = sorted(path for path in fresh.keys() | present.keys() if fresh.get(path) != present.get(path))
    for path in stale:
        print(f"stale: {path}" if check else f"updated: {path}")
        if check:
            continue
        if path in fresh:
            (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
            (ROOT / path).write_bytes(fresh[path])
        else:
            (ROOT / path).unlink()
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
