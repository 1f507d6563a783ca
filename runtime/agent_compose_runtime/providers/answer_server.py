"""An MCP server on stdio whose one tool takes an agent's answer. Its argument is a file that describes the tool.

A CLI starts it for each turn and waits for it. So it is a program of its own that imports next to nothing. It checks
nothing either: the runtime reads the answer from the CLI's events, or from the file that it names, and checks it.
"""

import json
import sys

_METHOD_NOT_FOUND = -32601
_PROTOCOL_VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18")


def _serve(path: str) -> None:
    with open(path, "rb") as file:
        settings = json.load(file)
    for line in sys.stdin.buffer:
        message = json.loads(line) if line.strip() else {}
        if "id" not in message or "method" not in message:
            continue
        asked = (message.get("params") or {}).get("protocolVersion")
        results = {
            "initialize": {
                "protocolVersion": asked if asked in _PROTOCOL_VERSIONS else _PROTOCOL_VERSIONS[-1],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": settings["server"], "version": "1"},
            },
            "ping": {},
            "tools/list": {"tools": [settings["tool"]]},
            "tools/call": {"content": [{"type": "text", "text": settings["receipt"]}]},
        }
        if message["method"] == "tools/call" and settings["answerFile"]:
            with open(settings["answerFile"], "w", encoding="ascii") as answer:
                json.dump(message["params"].get("arguments", {}), answer)
        if message["method"] in results:
            outcome: dict[str, object] = {"result": results[message["method"]]}
        else:
            outcome = {"error": {"code": _METHOD_NOT_FOUND, "message": "Method not found"}}
        sys.stdout.write(json.dumps({"jsonrpc": "2.0", "id": message["id"], **outcome}) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    _serve(sys.argv[1])
