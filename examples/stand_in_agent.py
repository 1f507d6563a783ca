"""A stand-in for a coding agent, so that the tutorial needs no account. It has no model.

It carries out one kind of request, "In FILE, replace OLD with NEW.", and fails on any other. It speaks the Agent
Client Protocol, so it runs with --acp-command "python3 /path/to/stand_in_agent.py".
"""

import json
import re
import sys
import uuid
from pathlib import Path

REQUEST = re.compile(r"^In (\S+), replace (\S+) with (\S+)\.", re.MULTILINE)


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def carry_out(prompt):
    # The request comes last, after the system context.
    requests = REQUEST.findall(prompt)
    if not requests:
        raise ValueError('the stand-in agent understands only "In FILE, replace OLD with NEW."')
    name, old, new = requests[-1]
    content = Path(name).read_bytes()
    if old.encode() not in content:
        raise ValueError(f"{name} does not contain {old}")
    Path(name).write_bytes(content.replace(old.encode(), new.encode()))
    return f"Replaced {old} with {new} in {name}."


def result_of(method, params):
    match method:
        case "initialize":
            return {"protocolVersion": 1, "agentCapabilities": {"sessionCapabilities": {"resume": {}}}}
        case "session/new":
            return {"sessionId": str(uuid.uuid4())}
        case "session/resume":
            return {}
        case "session/prompt":
            answer = carry_out(params["prompt"][-1]["text"])
            update = {"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": answer}}
            send(method="session/update", params={"sessionId": params["sessionId"], "update": update})
            return {"stopReason": "end_turn"}
    raise ValueError(f"the stand-in agent has no method {method}")


for line in sys.stdin:
    call = json.loads(line)
    if "id" in call:
        try:
            send(id=call["id"], result=result_of(call["method"], call["params"]))
        except (OSError, ValueError) as error:
            send(id=call["id"], error={"code": -32603, "message": str(error)})
