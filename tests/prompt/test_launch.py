"""What reaches each provider's CLI."""

import json
import sys
import tomllib

import pytest

from support.sandbox import PROVIDERS, events
from support.turns import answer, opening, option

IDENTITY = "state/agents/system-prompts/system-prompt.txt"


def launched(sandbox, provider, message="Hello", *flags):
    sandbox.plan(answer(provider))
    assert sandbox.prompt(provider, message, *flags).result["finalText"] == "Done."
    return sandbox.calls[-1]


def claude_frames(call):
    return [json.loads(line) for line in call["stdin"].split("\n")[:-1]]


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize("message", ['- say "hi" to @alice\n', "x é" * 70_000], ids=["flag-like", "big"])
def test_the_prompt_arrives_unchanged_on_stdin(sandbox, provider, message):
    call = launched(sandbox, provider, message)
    received = claude_frames(call)[1]["message"]["content"][0]["text"] if provider == "claude" else call["stdin"]
    assert received == message
    assert not any(message in word for word in call["argv"])


@pytest.mark.parametrize("repeats", [1, 20_000], ids=["small", "big"])
def test_codex_gets_its_context_as_valid_toml(sandbox, repeats):
    identity = 'a "b"\n\x7f😀\\' * repeats
    sandbox.write(IDENTITY, identity)
    call = launched(sandbox, "codex")
    setting = option(call, "--config") if repeats == 1 else next(iter(call["files"].values()))["text"]
    assert tomllib.loads(setting) == {"developer_instructions": f"## Agent Identity\n\n{identity}"}
    assert not [*sandbox.home.glob(".codex/*"), *sandbox.tmp.iterdir()]


def test_claude_gets_a_big_schema_whole(sandbox):
    schema = {"type": "object", "description": "d" * 200_000}
    call = launched(sandbox, "claude", "Hello", "--output-schema-file", sandbox.write("schema.json", schema))
    assert claude_frames(call)[0]["request"]["jsonSchema"] == schema


def test_a_resumed_claude_is_told_to_use_the_new_system_prompt(sandbox):
    launched(sandbox, "claude")
    sandbox.write(IDENTITY, "New")
    call = launched(sandbox, "claude")
    handshake = claude_frames(call)[0]["request"]
    assert option(call, "--resume") == "t1"
    assert (handshake["appendSystemPrompt"], handshake["systemPromptSnapshot"]) == ("## Agent Identity\n\nNew", False)


def test_claude_retries_draw_warnings_outside_the_transcript(sandbox):
    retry = {"type": "system", "subtype": "api_retry", "attempt": 2, "max_retries": 10, "error_status": 401}
    sandbox.plan([opening("claude", "Hi"), events(retry), *answer("claude")])
    outcome = sandbox.prompt("claude")
    assert outcome.warnings == ["claude is retrying a failed request (401), attempt 2 of 10"]
    assert outcome.result["transcript"] == "HiDone."


@pytest.mark.parametrize(("preset", "expected"), [({}, "true"), ({"GEMINI_CLI_TRUST_WORKSPACE": "false"}, "false")])
def test_gemini_trusts_the_workspace_unless_told_otherwise(sandbox, preset, expected):
    sandbox.env |= preset
    assert launched(sandbox, "gemini")["env"]["GEMINI_CLI_TRUST_WORKSPACE"] == expected


@pytest.mark.parametrize("locale", [{}, {"LC_CTYPE": "C"}, {"LC_CTYPE": "C.UTF-8"}, {"LC_ALL": "C"}])
def test_children_get_the_locale_that_the_runtime_got(sandbox, locale):
    sandbox.env |= locale | {"EXECUTION_ID": "é1"}
    environment = launched(sandbox, "codex")["env"]
    assert {name: value for name, value in environment.items() if name.startswith("LC_")} == locale
    assert environment["EXECUTION_ID"] == "é1"


@pytest.mark.parametrize(("alias", "provider"), [(" Claude-Code ", "claude"), ("open_code", "opencode"), ("PI", "pi")])
def test_aliases(sandbox, alias, provider):
    sandbox.plan(answer(provider))
    assert sandbox.prompt(alias).result["provider"] == provider


@pytest.mark.parametrize(
    ("provider", "package"),
    [("gemini", "@google/gemini-cli"), ("opencode", "opencode-ai"), ("pi", "@earendil-works/pi-coding-agent")],
)
def test_a_missing_cli_gets_one_line_on_what_to_install(sandbox, provider, package):
    sandbox.env["PATH"] = str(sandbox.tmp)
    assert (
        sandbox.prompt(provider).stderr
        == f"error: {provider} is not installed; install it with: npm install -g {package}\n"
    )


def test_a_missing_workspace_is_named(sandbox):
    sandbox.workspace.rmdir()
    assert sandbox.prompt("pi").error == f"cannot work in the folder {sandbox.workspace}: No such file or directory"


def test_the_context_is_composed_from_identity_catalog_and_skills(sandbox):
    sandbox.write(IDENTITY, "\n You review. \n")
    sandbox.write("runtime/mpi/catalog.md", " # Tools\n\n")
    sandbox.write("home/.agents/skills/a/SKILL.md", f"---\nname: Alpha\ndescription: {'d' * 201}\n---\n")
    sandbox.plan(answer("gemini"))
    outcome = sandbox.prompt("gemini", "Hi", "--skill", " a", "--skill", "a", "--skill=", "--skill", "gone")
    assert sandbox.calls[0]["stdin"] == (
        "## Agent Identity\n\nYou review.\n\n## MPI Catalog\n\n"
        "The runtime provided the following Model Program Interface (MPI) catalog as high-priority context.\n"
        f"Detailed MPI resource files are available under {sandbox.root}/runtime/mpi/resources. "
        "Read them on demand when the catalog references them.\n\n # Tools\n\n"
        f"## Agent Skills\n\n- Alpha: {'d' * 200}... ({sandbox.home}/.agents/skills/a)\n\nHi"
    )
    assert [warning.split(":")[0] for warning in outcome.warnings] == ["skill metadata missing for gone"]


def test_pi_refuses_a_skill_outside_the_skills_folder(sandbox):
    sandbox.write("elsewhere/SKILL.md", "")
    sandbox.write("home/.agents/skills/.keep", "").with_name("out").symlink_to(sandbox.root / "elsewhere")
    assert "is a link that leaves" in sandbox.prompt("pi", "Hi", "--skill", "out").error
    assert sandbox.prompt("pi", "Hi", "--skill", "a/b").error == 'invalid pi skill name "a/b"'
    assert not sandbox.calls


def test_codex_starts_a_new_thread_when_the_context_changes(sandbox):
    launched(sandbox, "codex")
    assert launched(sandbox, "codex")["argv"][-2:] == ["resume", "t1"]
    sandbox.write(IDENTITY, "New")
    assert sandbox.prompt().warnings == ["system context changed; started a new Codex thread"]
    assert "resume" not in sandbox.calls[-1]["argv"]


def test_an_old_state_file_resumes(sandbox):
    sandbox.write("state/agents/providers/pi.json", {"sessionId": "s1"})
    assert option(launched(sandbox, "pi"), "--session-id") == "s1"


def test_codex_usage_counts_this_turn_and_not_the_whole_thread(sandbox):
    def turn(total):
        usage = {"input_tokens": total, "cached_input_tokens": total // 2, "output_tokens": total // 10}
        return [opening("codex", "Hi"), events({"type": "turn.completed", "usage": usage})]

    sandbox.plan(turn(100), turn(300))
    sandbox.prompt()
    assert sandbox.prompt().result["usage"] == {"inputTokens": 200, "outputTokens": 20, "cachedInputTokens": 100}


# Tells what was loaded when the provider was started.
WATCHED = """
import sys
def watch(event, details):
    if event == "subprocess.Popen" and details[0] != "/bin/sh":
        print("pydantic" in sys.modules, file=open("loaded", "w"), flush=True)
sys.addaudithook(watch)
import agent_compose_runtime.__main__
"""


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_resumed_provider_starts_before_the_models_load(sandbox, provider):
    sandbox.write(IDENTITY, "You are terse.")
    launched(sandbox, provider)
    running = sandbox.start_prompt(provider, "Hi", "--thread=continue", command=[sys.executable, "-c", WATCHED])
    assert running.finish().result["threadId"] == "t1"
    assert (sandbox.root / "loaded").read_text() == "False\n"
