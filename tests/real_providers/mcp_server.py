"""An MCP server with one tool, which tells the token that the server was given.

Run as a program it speaks on stdio, and takes the tool's name from argv and the token from $TOKEN.
"""

import json
import os
import sys


def as_local_server(token, **flags):
    """This program in the host's MCP config, with the tool `local_token`."""
    variables = {"TOKEN": {"value": token, **flags}}
    return {"type": "local", "command": sys.executable, "args": [__file__, "local_token"], "env": variables}


def respond(message, tool, token):
    """The JSON-RPC response to a message, or None for a notification."""
    if "id" not in message:
        return None
    results = {
        "initialize": {
            "protocolVersion": "2025-03-26",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": tool, "version": "1"},
        },
        "ping": {},
        "tools/list": {
            "tools": [
                {
                    "name": tool,
                    "description": "Tells the token.",
                    "inputSchema": {"type": "object", "properties": {}},
                }
            ]
        },
        "tools/call": {"content": [{"type": "text", "text": f"The token is {token}."}]},
    }
    head = {"jsonrpc": "2.0", "id": message["id"]}
    if message["method"] in results:
        return {**head, "result": results[message["method"]]}
    return {**head, "error": {"code": -32601, "message": "Method not found"}}


if __name__ == "__main__":
    for line in sys.stdin:
        if response := respond(json.loads(line), sys.argv[1], os.environ["TOKEN"]):
            print(json.dumps(response), flush=True)
