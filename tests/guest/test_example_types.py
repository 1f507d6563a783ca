"""The examples against workflow.d.ts, by TypeScript itself. This needs Node and npm."""

import re
import subprocess

from support.sandbox import META, ROOT

EXAMPLES = ROOT / "examples"
TSC = ["npx", "--yes", "--package", "typescript@5.9.3", "tsc"]
OPTIONS = "--noEmit --allowJs --checkJs --strict --noImplicitAny false --lib es2024 --target es2024 --pretty false"
#: What the examples do not use.
RIGHT = """
const { exitCode, stdout, stderr } = await shell("ls", { key: "k", label: "l", phase: "p", timeoutMs: 1 })
await agent("a", { agentType: "critic", provider: "acp", acpCommand: "my-agent --acp" })
await agent("a").catch((/** @type {AgentError} */ error) => error.kind === "quota")
clearTimeout(setTimeout(() => log(exitCode + stdout.length + stderr.length), 10))
"""
#: One mistake on each line.
WRONG = """agent("a", { readonly: true })
agent("a", { worktree: true })
shell("ls", { thread: "t" })
shell("ls").then(run => run.code)
agent("a").catch((/** @type {AgentError} */ error) => error.kind === "broken")"""


def as_module(script):
    """A script is the body of an async function. Its lines keep their numbers."""
    body = script.replace("export const meta", "/** @type {WorkflowMeta} */ const meta", 1)
    return f"export async function run() {{ {body}\n}}\n"


def test_the_examples_fit_the_types_and_mistakes_do_not(tmp_path):
    scripts = {path.name: path.read_text() for path in EXAMPLES.glob("*.js")}
    assert "repair.js" in scripts
    scripts |= {"right.js": META + RIGHT, "wrong.js": META + WRONG}
    for name, script in scripts.items():
        (tmp_path / name).write_text(as_module(script))
    command = [*TSC, *OPTIONS.split(), EXAMPLES / "workflow.d.ts", *scripts]
    check = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    faults = set(re.findall(r"(?m)^(\S+)\((\d+),\d+\): error", check.stdout))
    assert faults == {("wrong.js", str(line)) for line in range(2, 7)}, check.stdout + check.stderr
