"""The least that each provider's CLI prints for a turn, as steps for a stand-in."""

from agent_compose_conformance.harness.replays import read_capture
from support.sandbox import events


def opening(provider, text, thread="t1"):
    """A turn that has got its thread and said `text`, but has not ended."""
    delta = {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": text}}
    return events(
        *{
            "codex": [
                {"type": "thread.started", "thread_id": thread},
                {"type": "item.completed", "item": {"id": "i0", "type": "agent_message", "text": text}},
            ],
            "claude": [{"type": "stream_event", "session_id": thread, "event": delta}],
            "gemini": [
                {"type": "init", "session_id": thread},
                {"type": "message", "role": "assistant", "content": text},
            ],
            "opencode": [{"type": "text", "sessionID": thread, "part": {"messageID": "m", "text": text}}],
            "pi": [
                {"type": "session", "id": thread},
                {"type": "message_update", "assistantMessageEvent": {"type": "text_delta", "delta": text}},
            ],
        }[provider]
    )


def closing(provider, text):
    message = {"role": "assistant", "content": [{"type": "text", "text": text}], "stopReason": "stop"}
    return events(
        *{
            "codex": [{"type": "turn.completed"}],
            "claude": [{"type": "result", "subtype": "success", "result": text, "stop_reason": "end_turn"}],
            "gemini": [{"type": "result", "status": "success"}],
            "opencode": [{"type": "step_finish", "part": {"messageID": "m", "reason": "stop"}}],
            "pi": [{"type": "message_end", "message": message}, {"type": "agent_end"}],
        }[provider]
    )


def answer(provider, text="Done.", thread="t1"):
    return [opening(provider, text, thread), closing(provider, text)]


def failure(provider, message, thread="t1"):
    failed_message = {"role": "assistant", "content": [], "stopReason": "error", "errorMessage": message}
    last = {
        "codex": {"type": "turn.failed", "error": {"message": message}},
        "claude": {"type": "result", "subtype": "success", "is_error": True, "result": message},
        "gemini": {"type": "result", "status": "error", "error": {"message": message}},
        "opencode": {"type": "error", "error": {"name": "APIError", "data": {"message": message}}},
        "pi": {"type": "message_end", "message": failed_message},
    }[provider]
    return [opening(provider, "Working", thread), events(last)]


def listing_files():
    """Codex runs `ls`, and answers. It is the turn that the docs show."""
    command = {"id": "item_0", "type": "command_execution", "command": "/bin/bash -c ls"}
    running = {"aggregated_output": "", "exit_code": None, "status": "in_progress"}
    ended = {"aggregated_output": "README.md\n", "exit_code": 0, "status": "completed"}
    message = {"id": "item_1", "type": "agent_message", "text": "There is one file, README.md."}
    return [
        events(
            {"type": "thread.started", "thread_id": "t1"},
            {"type": "turn.started"},
            {"type": "item.started", "item": command | running},
            {"type": "item.completed", "item": command | ended},
            {"type": "item.completed", "item": message},
            {
                "type": "turn.completed",
                "usage": {"input_tokens": 2000, "cached_input_tokens": 600, "output_tokens": 140},
            },
        )
    ]


def option(call, flag):
    return call["argv"][call["argv"].index(flag) + 1]


def replay(name):
    """The steps that repeat a recorded run of a real CLI. One that was interrupted ends with 0."""
    recorded = read_capture(name)
    return [["err", recorded.stderr], ["drain"], ["out", recorded.stdout], ["exit", recorded.exit_code or 0]]
