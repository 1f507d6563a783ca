"""The events of a plain turn in each CLI's own shape, modelled on the recorded runs."""

import json

TYPE_CHECKING = False  # Importing typing would add a tenth to a stand-in's start-up.
if TYPE_CHECKING:
    from typing import Any

Events = list[dict[str, object]]


class Dialect:
    """One turn of one provider. Each method gives the events of one moment of it."""

    failure_exit_code = 1

    def __init__(self, request: "dict[str, Any]", thread: str, number: int) -> None:
        self.request = request
        self.thread = thread
        self.number = number
        self.messages: list[str] = []

    @property
    def message_id(self) -> str:
        return f"item_{self.number}_{len(self.messages)}"

    def begin(self) -> Events:
        raise NotImplementedError

    def say(self, text: str) -> Events:
        raise NotImplementedError

    def finish(self) -> Events:
        raise NotImplementedError

    def fail(self, message: str) -> Events:
        raise NotImplementedError


class Codex(Dialect):
    def begin(self) -> Events:
        return [{"type": "thread.started", "thread_id": self.thread}, {"type": "turn.started"}]

    def say(self, text: str) -> Events:
        item = {"id": self.message_id, "type": "agent_message", "text": text}
        return [{"type": "item.completed", "item": item}]

    def finish(self) -> Events:
        usage = {"input_tokens": 10, "cached_input_tokens": 0, "output_tokens": 5}
        return [{"type": "turn.completed", "usage": usage}]

    def fail(self, message: str) -> Events:
        return [
            {"type": "error", "message": message},
            {"type": "turn.failed", "error": {"message": message}},
        ]


class Claude(Dialect):
    def _event(self, kind: str, **fields: object) -> dict[str, object]:
        return {"type": kind, "session_id": self.thread, **fields}

    def _streamed(self, kind: str, **fields: object) -> dict[str, object]:
        event = {"type": f"content_block_{kind}", "index": 0, **fields}
        return self._event("stream_event", event=event, parent_tool_use_id=None)

    def begin(self) -> Events:
        return [self._event("system", subtype="init", model="stand-in", mcp_servers=[])]

    def say(self, text: str) -> Events:
        message = {"role": "assistant", "content": [{"type": "text", "text": text}]}
        return [
            self._streamed("start", content_block={"type": "text", "text": ""}),
            self._streamed("delta", delta={"type": "text_delta", "text": text}),
            self._event("assistant", message=message, parent_tool_use_id=None),
            self._streamed("stop"),
        ]

    def finish(self) -> Events:
        text = self.messages[-1] if self.messages else ""
        result = self._event("result", subtype="success", is_error=False, result=text)
        result |= {"stop_reason": "end_turn", "usage": {"input_tokens": 10, "output_tokens": 5}}
        if self.request["schema"] is not None and text.startswith(("{", "[")):
            result["structured_output"] = json.loads(text)
        return [result]

    def fail(self, message: str) -> Events:
        fields = {"subtype": "error_during_execution", "is_error": True, "errors": [message]}
        return [self._event("result", **fields)]


class Gemini(Dialect):
    def begin(self) -> Events:
        return [
            {"type": "init", "session_id": self.thread, "model": "auto"},
            {"type": "message", "role": "user", "content": self.request["prompt"]},
        ]

    def say(self, text: str) -> Events:
        return [{"type": "message", "role": "assistant", "content": text, "delta": True}]

    def finish(self) -> Events:
        stats = {"total_tokens": 15, "input_tokens": 10, "output_tokens": 5, "cached": 0}
        return [{"type": "result", "status": "success", "stats": stats}]

    def fail(self, message: str) -> Events:
        error = {"type": "unknown", "message": message}
        return [{"type": "result", "status": "error", "error": error}]


class OpenCode(Dialect):
    def _part(self, kind: str, **fields: object) -> Events:
        part = {"type": kind.replace("_", "-"), "messageID": f"msg_{self.number}", **fields}
        part |= {"id": f"{kind}_{self.message_id}", "sessionID": self.thread}
        return [{"type": kind, "sessionID": self.thread, "part": part}]

    def begin(self) -> Events:
        return self._part("step_start")

    def say(self, text: str) -> Events:
        return self._part("text", text=text)

    def finish(self) -> Events:
        tokens = {"input": 10, "output": 5, "reasoning": 0, "cache": {"write": 0, "read": 0}}
        return self._part("step_finish", reason="stop", tokens=tokens, cost=0)

    def fail(self, message: str) -> Events:
        error = {"name": "APIError", "data": {"message": message, "isRetryable": False}}
        return [{"type": "error", "sessionID": self.thread, "error": error}]


class Pi(Dialect):
    failure_exit_code = 0

    def begin(self) -> Events:
        return [{"type": "session", "version": 3, "id": self.thread}, {"type": "agent_start"}]

    def say(self, text: str) -> Events:
        delta = {"type": "text_delta", "contentIndex": 0, "delta": text}
        content = [{"type": "text", "text": text}]
        message = {"role": "assistant", "content": content, "stopReason": "stop"}
        return [
            {"type": "message_update", "assistantMessageEvent": delta},
            {"type": "message_end", "message": message},
        ]

    def finish(self) -> Events:
        return [
            {"type": "agent_end", "messages": [], "willRetry": False},
            {"type": "agent_settled"},
        ]

    def fail(self, message: str) -> Events:
        failed = {"role": "assistant", "content": [], "stopReason": "error"}
        return [
            {"type": "message_end", "message": failed | {"errorMessage": message}},
            *self.finish(),
        ]


DIALECTS: dict[str, type[Dialect]] = {
    dialect.__name__.lower(): dialect for dialect in (Codex, Claude, Gemini, OpenCode, Pi)
}
