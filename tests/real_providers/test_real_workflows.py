"""Workflows whose agents are real CLIs."""

from pathlib import Path

import pytest

from model_apis import INPUT_TOKENS, Answer

EXAMPLE = Path(__file__).parents[2] / "examples" / "inspect.js"


def report(request):
    return Answer(f"Report on: {request.said_by('user')[-1]}")


@pytest.mark.providers("codex", "claude")
def test_the_example_workflow(guest, model):
    model.will(report)

    result = guest.workflow(EXAMPLE, "--concurrency=2")

    assert result["status"] == "completed"
    tasks = ("build", "test")
    assert result["result"] == {task: f"Report on: How do I {task} this project? Change nothing." for task in tasks}
    assert len({agent["providerSessionId"] for agent in result["agents"]}) == 2
    assert result["usage"]["inputTokens"] == 2 * INPUT_TOKENS
    contexts = [request.text_of("system") for request in model.requests]
    for task in tasks:
        header = f"Workflow agent label: Survey agent {task}\nWorkflow phase: Survey"
        assert sum(header in context for context in contexts) == 1


@pytest.mark.parametrize(("provider", "field"), [("codex", "reasoning"), ("claude", "output_config")])
def test_effort_reaches_the_model(guest, model, field):
    result = guest.workflow('return await agent("Think.", { effort: "low" })')

    assert result["status"] == "completed"
    assert model.requests[0].body[field]["effort"] == "low"


@pytest.mark.providers("claude")
@pytest.mark.parametrize(
    ("fields", "offered"),
    [
        ("tools: Read, Grep", {"Read", "Grep"}),
        ("tools: Read, Bash(git diff:*)", {"Read", "Bash"}),
        ("tools: Read, mcp__remote__remote_token", {"Read", "mcp__remote__remote_token"}),
        ("tools: Read, Edit, Write\ndisallowedTools: Write", {"Read", "Edit"}),
    ],
    ids=["reads", "writes", "mcp", "denied"],
)
def test_claude_gets_a_roles_prompt_model_and_tools_alone(guest, model, fields, offered):
    guest.set_mcp_servers(remote={"type": "remote", "url": f"{model.url}/mcp"})
    guest.write("workspace/.claude/agents/critic.md", f"---\nname: critic\nmodel: haiku\n{fields}\n---\nBe harsh.")
    model.will(Answer(tool="StructuredOutput", arguments={}), Answer("Done."))

    result = guest.workflow('return agent("Look.", { agentType: "critic", schema: { type: "object" } })', "--roles")

    assert result["result"] == {}
    request = model.requests[0]
    assert set(request.tools) == {*offered, "StructuredOutput"}
    assert "Be harsh." in request.text_of("system")
    assert "haiku" in request.model
