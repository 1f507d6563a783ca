"""The host's side of `stream`."""

import json


def lines(*frames):
    return "".join(json.dumps({"v": 1, "seq": seq, **frame}) + "\n" for seq, frame in enumerate(frames)).encode()


def send(running, *frames):
    running.process.stdin.write(lines(*frames))
    running.process.stdin.flush()


def start(sandbox, provider):
    return {
        "type": "start",
        "provider": provider,
        "stateRoot": str(sandbox.state),
        "workspace": "workspace",
        "model": None,
    }


def say(text):
    return {"type": "human_message", "message": text}
