"""The commands of a page, typed into one shell as a reader would, beside what the page says that they print."""

import doctest
import re
import shlex
from typing import NamedTuple

from support.sandbox import PATIENCE, ROOT

INSTALL = "python3 -m venv .venv && .venv/bin/pip install -q . && "
TEST = "python3 -m venv .venv && .venv/bin/pip install -q tox && .venv/bin/tox"
#: An `sh` block, and the `text` block right after it if there is one.
BLOCK = re.compile(r"^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.DOTALL | re.MULTILINE)
_MASKS = {
    r"\b\d+(\.\d)?(ms|s|m \d+s)\b": "TIME",
    r"-[0-9a-f]{6,8}\b": "-ID",
    r"(?m)^index \S+": "index BLOBS",
    # Each Python marks the place of an error in its own way.
    r"(?m)^ *[~^]+\n": "",
    # A column is as wide as the times in it.
    r"(?<=\S) +": " ",
}


class Step(NamedTuple):
    commands: str
    shown: str
    stdout: str
    stderr: str


def follow(page, sandbox, only_with_output=False):
    """Starts in the sandbox's workspace, which stands for an installed clone. Git has no identity."""
    (sandbox.home / ".gitconfig").unlink()
    blocks = [block for block in BLOCK.findall((ROOT / page).read_text("utf-8")) if block[0].strip() != TEST]
    blocks = [block for block in blocks if block[1] or not only_with_output]
    outputs = [(sandbox.root / f"{index}.out", sandbox.root / f"{index}.err") for index in range(len(blocks))]
    session = ""
    for (commands, _), files in zip(blocks, outputs, strict=True):
        typed = commands.removeprefix(INSTALL)
        session += "{{\n{}}} >{} 2>{}\n".format(typed, *(shlex.quote(str(file)) for file in files))
    shell = sandbox.start(sandbox.write("session.sh", session), command=["bash"], cwd=sandbox.workspace)
    assert shell.process.communicate(timeout=PATIENCE * len(blocks)) == (b"", b"")
    return [
        Step(*block, *(file.read_text("utf-8").replace(str(sandbox.home), "/home/you") for file in files))
        for block, files in zip(blocks, outputs, strict=True)
    ]


def assert_as_shown(step):
    """A page shows both streams in one block. How they mix is chance, and so is the order of parallel steps."""
    shown, stdout, stderr = map(_masked, (step.shown, step.stdout, step.stderr))
    assert stdout in shown, step.commands
    assert _by_source(stderr) == _by_source(shown.replace(stdout, "", 1)), step.commands


def assert_as_excerpt(shown, printed):
    """`...` in what a page shows stands for any text."""
    is_shown = doctest.OutputChecker().check_output(shown.rstrip("\n"), printed.rstrip("\n"), doctest.ELLIPSIS)
    assert is_shown, f"the page shows:\n{shown}\nbut this was printed:\n{printed}"


def _masked(text):
    for pattern, mask in _MASKS.items():
        text = re.sub(pattern, mask, text)
    return re.sub(r"(?m) +$", "", text)


def _by_source(text):
    return sorted(text.splitlines(), key=lambda line: re.match(r"a\d+ |warning: |", line)[0])
