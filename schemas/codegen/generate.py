"""Regenerate `generated/` and `docs/reference/` from the schemas. With --check, list what is stale."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from host_types import write_host_types
from python_models import write_models
from reference_pages import write_reference_pages

ROOT = Path(__file__).resolve().parents[2]
OUTPUT_FOLDERS = ("generated", "docs/reference")
HOST_TYPE_FOLDERS = (Path("generated/typescript"), Path("generated/go"))
NOTICE = "Generated from schemas/ by `tox -e generate`. Do not edit."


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


def generate(*, python_only: bool) -> dict[Path, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        write_models(root / "generated/agent_compose_contract", NOTICE)
        write_man_page(root / "generated/man/agent-compose-runtime.1")
        write_reference_pages(ROOT / "schemas", root / "docs/reference", NOTICE)
        if not python_only:
            write_host_types(root / "generated", NOTICE)
        return files_below(root)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if a file is stale")
    parser.add_argument("--python-only", action="store_true", help="leave out TypeScript and Go, which need npm")
    options = parser.parse_args()
    check = options.check
    fresh, present = generate(python_only=options.python_only), files_below(ROOT)
    if options.python_only:
        present = {path: content for path, content in present.items() if path.parent not in HOST_TYPE_FOLDERS}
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
