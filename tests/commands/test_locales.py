"""Text is UTF-8 whatever the locale says."""

import os
import subprocess

import pytest

from support.sandbox import META, Sandbox

TEXT = "é世😀"
LOCALES = {
    "C": {"LC_ALL": "C", "PYTHONUTF8": "0"},
    "POSIX": {"LANG": "POSIX", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    "coerced": {"LANG": "C", "PYTHONUTF8": "0"},
    "Latin-1": {"LC_ALL": "latin"},
}


@pytest.fixture(params=LOCALES)
def sandbox(request, tmp_path):
    sandbox = Sandbox(tmp_path / TEXT)
    request.addfinalizer(sandbox.close)
    sandbox.env |= LOCALES[request.param] | {"GREETING": TEXT, "RAW": os.fsdecode(b"\xff")}
    if request.param == "Latin-1":
        if not os.path.exists("/usr/share/i18n/locales/POSIX"):
            pytest.skip("this machine has no sources to build a locale from")
        subprocess.run(["localedef", "-f", "ISO-8859-1", "-i", "en_US", tmp_path / "latin"], check=True)
        sandbox.env["LOCPATH"] = str(tmp_path)
    return sandbox


def test_a_run_and_a_command_carry_any_text(sandbox):
    sandbox.make_repository()
    sandbox.git("config", "core.quotePath", "false")
    sandbox.write("state/agents/system-prompts/system-prompt.txt", f"I am {TEXT}")
    body = f"return [cwd, await agent('RUN:touch {TEXT}\\nSAY:{TEXT}', {{label: '{TEXT}', isolation: 'worktree'}})]"
    outcome = sandbox.workflow(sandbox.write(f"{TEXT}.js", META + body), "--model", TEXT)
    assert outcome.value == [str(sandbox.workspace), TEXT]
    assert outcome.result["agents"][0]["gitStatus"] == f"?? {TEXT}"
    (call,) = sandbox.calls
    assert call["argv"][call["argv"].index("--model") + 1] == TEXT
    assert any(f"label: {TEXT}" in word.lower() and f"I am {TEXT}" in word for word in call["argv"])

    request = {"mode": "exec", "command": "env", "args": [f"ARGUMENT={TEXT}"], "env": {TEXT: TEXT}}
    assert sandbox.exec(request).result["success"]
    lines = os.fsdecode((sandbox.root / "cell/stdout.txt").read_bytes()).splitlines()
    seen = dict(line.split("=", 1) for line in lines)
    for added in ("WORKSPACE", "STATE_ROOT", "RUNTIME_ROOT", "AGENT_COMPOSE_INTERNAL_PROCESS_TAGS"):
        del seen[added]
    assert seen == sandbox.env | {"ARGUMENT": TEXT, TEXT: TEXT}
