"""Files as people save them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_compose_runtime.context.skills import parse_skill
from support.sandbox import META
from support.turns import answer

ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"]


def saved(text, encoding):
    return ("\ufeff" + text).encode(encoding)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_prompt_files_with_a_byte_order_mark(sandbox, encoding):
    sandbox.write("state/agents/system-prompts/system-prompt.txt", saved("Zoë", encoding))
    sandbox.write("state/agents/mcp/config.json", saved("{}\r\n", encoding))
    schema = sandbox.write("schéma.json", saved('{"title": "é"}\r\n', encoding))
    outcome = sandbox.prompt("codex", saved('SAY:"😀"', encoding), "--output-schema-file", schema)
    (call,) = sandbox.calls
    assert (call["stdin"], outcome.warnings) == ('SAY:"😀"', [])
    assert 'developer_instructions="## Agent Identity\\n\\nZoë"' in call["argv"]
    assert [file["text"] for file in call["files"].values()] == ['{"title":"é"}']


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_scripts_args_and_requests_with_a_byte_order_mark(sandbox, encoding):
    script = sandbox.write("flöw.js", saved(META + "return args.who + 'é'\r\n", encoding))
    args = sandbox.write("args.json", saved('{"who": "Zo"}', encoding))
    assert sandbox.workflow(script, "--args-file", args).value == "Zoé"
    assert sandbox.exec(saved('{"mode":"exec","command":"echo","args":["é"]}', encoding)).result["stdout"] == "é\n"


def test_damaged_prose_is_replaced_with_a_warning(sandbox):
    outcome = sandbox.prompt("codex", b"caf\xe9")
    assert outcome.result["finalText"] == "r:caf\ufffd"
    assert outcome.warnings == [f"--message-file {sandbox.root}/message.txt is not valid UTF-8 at byte offset 3"]


def test_damaged_json_and_scripts_are_refused(sandbox):
    assert sandbox.exec(b'{"a": "\xe9"}').error.endswith("command-request.json is not valid UTF-8 at byte offset 7")
    message = sandbox.workflow(sandbox.write("flow.js", b"// \xff")).result["error"]["message"]
    assert message.endswith("flow.js is not valid UTF-8 at byte offset 3")


@pytest.mark.parametrize(
    ("content", "ending"),
    [
        ('{\n  "mcp_servers": oops}', "config.json: Expecting value at line 2, column 18"),
        ('{"NaN": NaN}', "config.json: NaN is not a JSON value at line 1, column 9"),
        ("[]", "config.json must contain a JSON object"),
        ('{"mcp_servers": {"a": {"type": "local", "command": []}}}', "mcp_servers.a: command should be a valid string"),
        ('{"mcp_servers": {"a": {"type": "remote"}}}', "mcp_servers.a: url is required"),
        ('{"mcp_servers": {"a": {"type": "local", "command": "c", "env": {"K": "v"}}}}', "env.K should be an object"),
    ],
)
def test_a_broken_mcp_config_is_explained(sandbox, content, ending):
    sandbox.write("state/agents/mcp/config.json", content)
    assert sandbox.prompt("claude").error.endswith(ending)


def test_a_server_of_an_unknown_type_draws_a_warning_and_codex_needs_none_to_be_sound(sandbox):
    sandbox.write("state/agents/mcp/config.json", {"mcp_servers": {"a": {"type": "Local", "command": "c"}}})
    sandbox.plan(answer("pi"), answer("codex"))
    (warning,) = sandbox.prompt("pi").warnings
    assert warning.endswith("mcp_servers.a is ignored, since its type is neither local nor remote")
    sandbox.write("state/agents/mcp/config.json", {"mcp_servers": {"a": {"type": "local"}}})
    assert sandbox.prompt("codex").result["finalText"] == "Done."


def test_a_missing_file_is_named(sandbox):
    error = sandbox.run("prompt", "--provider", "codex", "--message-file", "nope.txt").error
    assert error == "could not read --message-file nope.txt: No such file or directory"


@pytest.mark.parametrize("content", ["{", "[]", '{"threadId": 5}', ""])
def test_broken_resume_state_gives_a_new_thread_and_a_warning(sandbox, content):
    path = sandbox.write("state/agents/providers/claude.json", content)
    sandbox.plan(answer("claude"))
    (warning,) = sandbox.prompt("claude").warnings
    assert str(path) in warning and warning.endswith("started a new thread")
    assert "--resume" not in sandbox.calls[0]["argv"]


@pytest.mark.parametrize(
    ("front_matter", "description"),
    [
        ("name: a\ndescription: >\n  one\n  two", "one two"),
        ("name: a\ndescription: |-\n  one\n\n  two", "one two"),
        ("name: a\r\ndescription:\r\n  one\r\n  two\r", "one two"),
        ("metadata:\n  name: inner\nname: 'a'\ndescription: \"q: \\u00e9\"", "q: é"),
        ("metadata:\n  name: inner\nname: a\ndescription: Use when: x", "Use when: x"),
        ("name: a\nbad: [\ndescription: >\n  one\n  two", "one two"),
        ("name: a\ndescription: 1.10", "1.10"),
    ],
)
def test_skill_front_matter(front_matter, description):
    skill = parse_skill(f"---\n{front_matter}\n---\nname: body\n")
    assert (skill.name, skill.description) == ("a", description)


@pytest.mark.parametrize("text", ["", "name: a\ndescription: b", "---\nname: a\n---\n", "---\n- a\n---\n"])
def test_a_skill_needs_both_fields(text):
    assert parse_skill(text) is None


@given(
    st.lists(
        st.sampled_from(["name:", "description:", "\n", " ", "a", ">", "|", '"', "\\ud800", "&a", "*a", "[", "\x1c"])
    )
)
def test_any_front_matter_gives_one_line_or_nothing(pieces):
    skill = parse_skill(f"---\n{''.join(pieces)}\n---\n")
    assert skill is None or "\n" not in skill.name + skill.description


def test_utf_16_needs_no_byte_order_mark(sandbox):
    request = '{"mode": "exec", "command": "echo", "args": ["caf\u00e9"]}'
    assert sandbox.exec(request.encode("utf-16-le")).result["stdout"] == "caf\u00e9\n"
