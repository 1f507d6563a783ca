"""The tool that gives a CLI structured output when it has none of its own: the answer is the tool's input."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from agent_compose_runtime.context.mcp import Server
from agent_compose_runtime.javascript import js_json

#: Gemini cannot tell a server's name from a tool's if the first holds an underscore.
SERVER = "runtime-answer"
#: Each CLI adds the server's name in its own way, so a call is known by this part alone.
TOOL = "submit_structured_answer"


def describe_tool(schema: Mapping[str, Any]) -> dict[str, object]:
    """What the MCP server and Pi's extension are told."""
    tool = {
        "name": TOOL,
        "description": "Submit your final answer. Call this once, as the last step of the task.",
        "inputSchema": schema,
        "annotations": {"readOnlyHint": True},
    }
    # Some CLIs take an empty last message for a failure of the model.
    return {"server": SERVER, "tool": tool, "receipt": "Received. End your turn now, with the one word: Done"}


def answer_server(
    schema: Mapping[str, Any], scratch: Path, answer_file: Path | None = None
) -> tuple[Server, dict[Path, str]]:
    """The server to give the CLI under the name `SERVER`, and the files that its launch plan must have."""
    settings, program = scratch / "answer-tool.json", Path(__file__).with_name("answer_server.py")
    server = Server("local", command=sys.executable, args=["-I", "-S", str(program), str(settings)])
    return server, {settings: js_json.dumps(describe_tool(schema) | {"answerFile": str(answer_file or "")})}
