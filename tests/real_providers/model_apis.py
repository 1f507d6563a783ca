"""The four model APIs that the provider CLIs speak: what a request asks, and how to answer it."""

import json
from dataclasses import dataclass, field
from itertools import count

# What every answered call is said to use. Each API splits these its own way.
INPUT_TOKENS = 1000  # the two cache figures included
CACHE_READ_TOKENS = 300
CACHE_WRITE_TOKENS = 200
OUTPUT_TOKENS = 70  # reasoning included
REASONING_TOKENS = 20

_ids = count(1)


@dataclass(frozen=True)
class Answer:
    """A model's message: text, then perhaps a call of the named tool."""

    text: str = ""
    tool: str | None = None
    arguments: dict = field(default_factory=dict)
    #: What ends it early: the output "limit", a content "filter", or a "dropped" connection.
    cut_by: str | None = None


@dataclass(frozen=True)
class Refusal:
    """An HTTP error. `kind` is the API's own name for it."""

    status: int
    message: str
    kind: str = "error"


@dataclass
class Request:
    """A model call, in the terms that all four APIs share."""

    body: dict
    model: str
    tools: list[str]
    texts: list[tuple[str, str]]  # (system, user, assistant or tool; text)

    def said_by(self, role):
        return [text for speaker, text in self.texts if speaker == role]

    def text_of(self, *roles):
        return "\n".join(text for speaker, text in self.texts if speaker in roles)


def _texts(role, content):
    if isinstance(content, str):
        return [(role, content)]
    texts = []
    for part in content or []:
        if part.get("type") == "tool_result":
            texts += _texts("tool", part.get("content"))
        elif "functionResponse" in part:
            texts.append(("tool", json.dumps(part["functionResponse"]["response"])))
        elif "text" in part:
            texts.append((role, part["text"]))
    return texts


def _conversation(messages, key="content"):
    roles = {"developer": "system", "model": "assistant"}
    return [
        text for message in messages for text in _texts(roles.get(message["role"], message["role"]), message.get(key))
    ]


def _named_events(events):
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


def _plain_events(events):
    return "".join(f"data: {json.dumps(event)}\n\n" for event in events)


def _openai_error(refusal):
    return {"error": {"message": refusal.message, "type": refusal.kind, "code": refusal.kind}}


class Responses:
    """OpenAI's Responses API, for Codex."""

    endpoint = "/responses"
    error = staticmethod(_openai_error)

    @staticmethod
    def read(path, body):
        texts = _texts("system", body.get("instructions"))
        for item in body["input"]:
            if item.get("type") == "function_call_output":
                texts += _texts("tool", item["output"])
            elif "role" in item:
                texts += _conversation([item])
        tools = []
        for tool in body.get("tools", []):
            if tool["type"] == "namespace":
                tools += [f"{tool['name']}.{member['name']}" for member in tool["tools"]]
            else:
                tools.append(tool.get("name", tool["type"]))
        return Request(body, body["model"], tools, texts)

    @staticmethod
    def stream(request, answer):
        number = next(_ids)
        items = []
        if answer.text:
            content = [{"type": "output_text", "text": answer.text}]
            items.append({"type": "message", "role": "assistant", "id": f"msg_{number}", "content": content})
        if answer.tool:
            namespace, _, name = answer.tool.rpartition(".")
            call = {"namespace": namespace or None, "name": name, "arguments": json.dumps(answer.arguments)}
            items.append({"type": "function_call", "call_id": f"call_{number}", **call})
        usage = {
            "input_tokens": INPUT_TOKENS,
            "input_tokens_details": {
                "cached_tokens": CACHE_READ_TOKENS,
                "cache_write_tokens": CACHE_WRITE_TOKENS,
            },
            "output_tokens": OUTPUT_TOKENS,
            "output_tokens_details": {"reasoning_tokens": REASONING_TOKENS},
            "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
        }
        response = {"id": f"resp_{number}"}
        ending = [{"type": "response.completed", "response": {**response, "usage": usage}}]
        if reason := {"limit": "max_output_tokens", "filter": "content_filter"}.get(answer.cut_by):
            ending = [
                {"type": "response.incomplete", "response": {**response, "incomplete_details": {"reason": reason}}}
            ]
        return _named_events(
            [
                {"type": "response.created", "response": response},
                *({"type": "response.output_item.done", "item": item} for item in items),
                *([] if answer.cut_by == "dropped" else ending),
            ]
        )


class Messages:
    """Anthropic's Messages API, for Claude."""

    endpoint = "/messages"

    @staticmethod
    def error(refusal):
        return {"type": "error", "error": {"type": refusal.kind, "message": refusal.message}}

    @staticmethod
    def read(path, body):
        texts = _texts("system", body.get("system")) + _conversation(body["messages"])
        return Request(body, body["model"], [tool["name"] for tool in body.get("tools", [])], texts)

    @staticmethod
    def stream(request, answer):
        number = next(_ids)
        blocks = []
        if answer.text:
            delta = {"type": "text_delta", "text": answer.text}
            blocks.append(({"type": "text", "text": ""}, delta))
        if answer.tool:
            start = {"type": "tool_use", "id": f"toolu_{number}", "name": answer.tool, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(answer.arguments)}
            blocks.append((start, delta))
        usage = {
            "input_tokens": INPUT_TOKENS - CACHE_READ_TOKENS - CACHE_WRITE_TOKENS,
            "cache_read_input_tokens": CACHE_READ_TOKENS,
            "cache_creation_input_tokens": CACHE_WRITE_TOKENS,
            "output_tokens": 1,
        }
        message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "content": []}
        events = [{"type": "message_start", "message": {**message, "model": request.model, "usage": usage}}]
        for index, (start, delta) in enumerate(blocks):
            events += [
                {"type": "content_block_start", "index": index, "content_block": start},
                {"type": "content_block_delta", "index": index, "delta": delta},
                {"type": "content_block_stop", "index": index},
            ]
        if answer.cut_by == "dropped":
            return _named_events(events[:-1])
        reasons = {"limit": "max_tokens", "filter": "refusal", None: "tool_use" if answer.tool else "end_turn"}
        ending = {"stop_reason": reasons[answer.cut_by]}
        events += [
            {"type": "message_delta", "delta": ending, "usage": {"output_tokens": OUTPUT_TOKENS}},
            {"type": "message_stop"},
        ]
        return _named_events(events)


class GenerateContent:
    """Google's Gemini API, for Gemini."""

    endpoint = ":streamGenerateContent"

    @staticmethod
    def error(refusal):
        return {"error": {"code": refusal.status, "message": refusal.message, "status": refusal.kind}}

    @staticmethod
    def read(path, body):
        texts = _texts("system", body.get("systemInstruction", {}).get("parts"))
        texts += _conversation(body["contents"], key="parts")
        tools = [
            function["name"] for tool in body.get("tools", []) for function in tool.get("functionDeclarations", [])
        ]
        return Request(body, path.rpartition("/")[2].partition(":")[0], tools, texts)

    @staticmethod
    def stream(request, answer):
        parts = [{"text": answer.text}] if answer.text else []
        if answer.tool:
            parts.append({"functionCall": {"name": answer.tool, "args": answer.arguments}})
        reason = {"limit": "MAX_TOKENS", "filter": "SAFETY", "dropped": None, None: "STOP"}[answer.cut_by]
        candidate = {"content": {"role": "model", "parts": parts}, "finishReason": reason}
        usage = {
            "promptTokenCount": INPUT_TOKENS,
            "cachedContentTokenCount": CACHE_READ_TOKENS,
            "candidatesTokenCount": OUTPUT_TOKENS - REASONING_TOKENS,
            "thoughtsTokenCount": REASONING_TOKENS,
            "totalTokenCount": INPUT_TOKENS + OUTPUT_TOKENS,
        }
        return _plain_events([{"candidates": [{**candidate, "index": 0}], "usageMetadata": usage}])


class ChatCompletions:
    """OpenAI's chat completions API, for OpenCode and Pi."""

    endpoint = "/chat/completions"
    error = staticmethod(_openai_error)

    @staticmethod
    def read(path, body):
        tools = [tool["function"]["name"] for tool in body.get("tools", [])]
        return Request(body, body["model"], tools, _conversation(body["messages"]))

    @staticmethod
    def stream(request, answer):
        number = next(_ids)
        deltas = [{"role": "assistant", "content": answer.text}]
        if answer.tool:
            function = {"name": answer.tool, "arguments": json.dumps(answer.arguments)}
            call = {"index": 0, "id": f"call_{number}", "type": "function", "function": function}
            deltas.append({"tool_calls": [call]})
        usage = {
            "prompt_tokens": INPUT_TOKENS,
            "prompt_tokens_details": {
                "cached_tokens": CACHE_READ_TOKENS,
                "cache_write_tokens": CACHE_WRITE_TOKENS,
            },
            "completion_tokens": OUTPUT_TOKENS,
            "completion_tokens_details": {"reasoning_tokens": REASONING_TOKENS},
            "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
        }

        def chunk(delta, reason=None, **rest):
            choice = {"index": 0, "delta": delta, "finish_reason": reason}
            head = {"id": f"chat_{number}", "object": "chat.completion.chunk"}
            return {**head, "choices": [choice], **rest}

        if answer.cut_by == "dropped":
            return _plain_events(map(chunk, deltas))
        reasons = {"limit": "length", "filter": "content_filter", None: "tool_calls" if answer.tool else "stop"}
        last = chunk({}, reasons[answer.cut_by], usage=usage)
        return _plain_events([*map(chunk, deltas), last]) + "data: [DONE]\n\n"


APIS = (Responses, Messages, GenerateContent, ChatCompletions)
