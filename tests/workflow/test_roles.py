"""Role files, and what a call takes from them."""

import pytest

from agent_compose_runtime.context.roles import Role, parse_role
from agent_compose_runtime.context.roots import Roots
from agent_compose_runtime.errors import UserError
from agent_compose_runtime.workflow.casting import Casting
from agent_compose_runtime.workflow.input_hash import stored_hash
from agent_compose_runtime.workflow.script import AgentCall
from agent_compose_runtime.workflow.settings import RunSettings

READER = "---\nname: critic\ndescription: Finds faults\ntools: Read, Grep\nmodel: sonnet\n---\n\nBe harsh.\n"
_BLANKS = dict.fromkeys(("label", "phase", "effort", "isolation", "script_hash"), "")
_UNSET = dict.fromkeys(("timeout_ms", "retries", "schema_json", "hashed_schema_json"))


@pytest.fixture
def notices():
    return []


@pytest.fixture
def cast(sandbox, notices):
    def cast(agent_type="critic", *, roles=True, dialect="agent-compose", **options):
        roots = Roots(sandbox.state, sandbox.workspace, sandbox.home, sandbox.state)
        fixed = {"script_file": sandbox.root, "roots": roots, "environment": {}, "run_id": "r", "command_line": []}
        casting = Casting(RunSettings(roles=roles, dialect=dialect, model="runs", **fixed), notices.append)
        options = {"provider": "codex", "model": "runs", **_BLANKS, **_UNSET} | options
        call = AgentCall(call_id=1, number=1, invocation_key="k", prompt="p", agent_type=agent_type, **options)
        # Twice, since a warning must come only once.
        return casting.cast(call) and casting.cast(call)

    return cast


@pytest.mark.parametrize("description", ["Plain", "Use when: YAML refuses this"])
@pytest.mark.parametrize(
    ("written", "tools"),
    [
        ("tools: Read, Grep", ("Read", "Grep")),
        ("tools: Read Grep  # no Bash", ("Read", "Grep")),
        ('tools: "Read,Grep"', ("Read", "Grep")),
        ("tools: [Read, 'Grep']", ("Read", "Grep")),
        ('tools: [\n  "Read",\n  "Grep"\n]', ("Read", "Grep")),
        ("tools:\n  - Read\n  # - Write\n\n  - Grep", ("Read", "Grep")),
        ("tools:\n- Read\n# - Write\n- Grep", ("Read", "Grep")),
        ("tools: Bash(git diff:*, ls), mcp__docs-site__find", ("Bash", "mcp__docs-site__find")),
        ("tools: []", ()),
        ('tools: "*"', None),
        ("color: red", None),
    ],
)
def test_tools_as_people_write_them(description, written, tools):
    text = f"---\nname: 'critic'\ndescription: {description}\n{written}\nmodel: inherit # the run's\n---\nBe harsh.\n"
    assert parse_role(text) == ("critic", Role("Be harsh.", "", tools))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_found_by_either_name_however_it_was_saved(sandbox, cast, encoding):
    sandbox.write("workspace/.claude/agents/review/strict.md", READER.replace("\n", "\r\n").encode(encoding))
    assert cast("critic").role == cast("strict").role == Role("Be harsh.", "sonnet", ("Read", "Grep"))


def test_the_workspace_comes_before_the_home(sandbox, cast):
    for folder in ("home/.claude", "home/.agent-compose", "workspace/.claude", "workspace/.agent-compose"):
        sandbox.write(f"{folder}/agents/critic.md", folder)
        assert cast().role == Role(folder)


def test_a_plugins_role(sandbox, cast):
    sandbox.write("plugin/agents/x.md", READER)
    installed = {"version": 2, "plugins": {"kit@market": [{"installPath": str(sandbox.root / "plugin")}]}}
    sandbox.write("home/.claude/plugins/installed_plugins.json", installed)
    assert (cast("kit:critic").role.prompt, cast("critic").role) == ("Be harsh.", None)


@pytest.mark.parametrize(
    ("fields", "on_codex", "on_claude"),
    [
        ("tools: Read, Grep", True, True),
        ("tools: Read, Bash", False, False),
        ("tools: read, edit", False, False),
        ("tools: Read, mcp__docs__find", True, False),
        ("disallowedTools: Write, Edit", False, False),
        ("disallowedTools: Write, Edit, Bash", True, True),
        ("name: critic", False, False),
    ],
)
def test_a_role_with_no_writing_tool_is_read_only(sandbox, cast, fields, on_codex, on_claude):
    sandbox.write("workspace/.claude/agents/critic.md", f"---\n{fields}\n---\n")
    assert (cast().read_only, cast(provider="claude").read_only) == (on_codex, on_claude)
    assert cast(read_only=True).read_only


def test_the_model_is_the_calls_then_the_roles_then_the_runs(sandbox, cast, notices):
    sandbox.write("workspace/.claude/agents/critic.md", READER)
    sandbox.write("workspace/.claude/agents/other.md", "---\nmodel: gpt-x\n---\n")
    assert cast(provider="claude", model="own", names_model=True).model == "own"
    assert (cast(provider="claude").model, cast("other").model, notices) == ("sonnet", "gpt-x", [])
    assert cast().model == "runs"
    assert [notice.text for notice in notices] == [
        "the model sonnet is Claude's, so agents on codex use the run's model instead"
    ]
    assert cast("", dialect="claude-code", model="opus", names_model=True).model == "runs"
    assert cast("", model="opus", names_model=True).model == "opus"


def test_built_in_and_unknown_roles(cast, notices):
    assert [cast(name).read_only for name in ("Explore", "Plan", "general-purpose")] == [True, True, False]
    assert (cast("Explore", roles=False).read_only, notices) == (False, [])
    assert cast("nobody").role is None
    (notice,) = notices
    assert notice.logged
    assert notice.text.startswith('there is no role "nobody"')


def test_a_role_counts_in_the_hash_only_when_it_is_applied(sandbox, cast, notices):
    def hashes(text):
        sandbox.write("workspace/.claude/agents/critic.md", text)
        return [stored_hash(cast(roles=roles), dry_run=False) for roles in (True, False)]

    without_file = stored_hash(cast(roles=False), dry_run=False)
    assert notices == []
    versions = [READER, READER.replace("harsh", "kind"), READER.replace("Grep", "Glob")]
    applied, ignored = zip(*map(hashes, versions), strict=True)
    assert (len({*applied, without_file}), set(ignored)) == (4, {without_file})
    assert hashes(READER.replace("Finds", "Lists"))[0] == applied[0]
    assert notices[-1].text.endswith("critic.md; --roles applies it")


def test_an_unreadable_role_is_an_error_and_not_an_agent_without_limits(sandbox, cast):
    (sandbox.workspace / ".claude/agents/critic.md").mkdir(parents=True)
    with pytest.raises(UserError, match="could not read role"):
        cast()


def test_the_provider_gets_the_role(sandbox):
    sandbox.write("workspace/.agent-compose/agents/critic.md", READER)
    outcome = sandbox.workflow('return await agent("a", { agentType: "critic", provider: "claude" })', "--roles")
    assert outcome.result["agents"][0]["readOnly"] is True
    (call,) = sandbox.calls
    assert "Be harsh." in call["stdin"]
    assert "--model sonnet --tools Read,Grep --disallowedTools mcp__* " in " ".join(call["argv"])


@pytest.mark.parametrize(("mode", "may_write"), [("plan", False), ("acceptEdits", True)])
def test_a_role_in_plan_mode_cannot_write(mode, may_write):
    _, role = parse_role(f"---\ntools: Read, Bash\npermissionMode: {mode}\n---\nPlan it.")
    assert role.may_write == may_write
