"""A scripted ACP agent that logs what it is sent. Its argument is a name, which starts its session ids and answers.

It obeys the last line of its prompt: `SUBMIT:json` calls the answer tool, `RUN:command` starts a command and goes on
when it is cancelled, and `DENY` fails as for a bad key. Otherwise it answers with its name and the line's length.
"""

import json
import os
import subprocess
import sys


def send(**fields):
    print(json.dumps({"jsonrpc": "2.0", **fields}), flush=True)


def receive():
    line = sys.stdin.readline() or sys.exit()
    with open(os.environ["STAND_IN_LOG"], "a", encoding="utf-8") as log:
        log.write(line)
    return json.loads(line)


def update(session, kind, **fields):
    send(method="session/update", params={"sessionId": session, "update": {"sessionUpdate": kind, **fields}})


def say(session, text):
    update(session, "agent_message_chunk", content={"type": "text", "text": text})


def take_turn(session, line, servers):
    order, _, rest = line.partition(":")
    if order == "DENY":
        return {"error": {"code": -32000, "message": "Authentication required"}}
    if order == "RUN":
        say(session, "Starting.")
        subprocess.Popen(rest, shell=True, stdin=subprocess.DEVNULL, start_new_session=True)
        receive()
        return {"result": {"stopReason": "cancelled"}}
    if order == "SUBMIT":
        call = {"id": 1, "method": "tools/call", "params": {"arguments": json.loads(rest)}}
        command = [servers[-1]["command"], *servers[-1]["args"]]
        subprocess.run(command, input=json.dumps(call).encode(), capture_output=True, check=True)
        update(session, "tool_call", toolCallId="c1", title="submit_structured_answer", status="completed")
    say(session, f"{sys.argv[1]} read {len(line)}")
    return {"result": {"stopReason": "end_turn"}}


def main():
    servers = []
    while True:
        message = receive()
        method, params = message["method"], message["params"]
        servers = params.get("mcpServers", servers)
        if method == "initialize":
            reply = {"result": {"protocolVersion": 1, "agentCapabilities": {"loadSession": True}}}
        elif method == "session/new":
            reply = {"result": {"sessionId": f"{sys.argv[1]}-{os.getpid()}"}}
        elif method == "session/load" and params["sessionId"].startswith(sys.argv[1]):
            say(params["sessionId"], "History.")
            reply = {"result": {}}
        elif method == "session/prompt":
            reply = take_turn(params["sessionId"], params["prompt"][0]["text"].splitlines()[-1], servers)
        else:
            reply = {"error": {"code": -32602, "message": "Not here"}}
        send(id=message["id"], **reply)


if __name__ == "__main__":
    main()
