"""Strategies for the inputs of a case, one for each command.

They keep out of what the hardened rules change, since two right runtimes may differ there. Each such limit is noted.
"""

import json
import shlex
from collections.abc import Sequence
from typing import Any

from hypothesis import strategies as st

from agent_compose_conformance.catalog import Invocation
from agent_compose_conformance.compare.expectations import PROVIDER_FAILURE
from agent_compose_conformance.errors import UsageError

Strategy = st.SearchStrategy[Any]

# No capitals, which could spell a stand-in's keyword, and no `<`, which could spell a placeholder.
_CHARACTERS = "ab 0\n\t\"'\\/&$`{é世😀\u2028\xa0"
texts = st.text(_CHARACTERS, max_size=8)
#: Some CLIs trim a prompt, and a leading `-` or `@` is a hardened matter.
prompts = texts.map(lambda text: f"q{text}z")
names = st.sampled_from(["a", "b", "k1", "x.y-z"])
_numbers = st.sampled_from([0, 1, -1, 0.5, 1e21, 1e-7, 2**53, 123456.789])
_keys = st.sampled_from(["b", "a", "10", "2", "é", "Z"])
json_values = st.recursive(
    st.none() | st.booleans() | _numbers | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_keys, inner, max_size=3),
    max_leaves=5,
)
json_objects = st.dictionaries(_keys, json_values, max_size=3)
_FAILURE = ["begin", {"fail": PROVIDER_FAILURE}]
_MISUSES = (
    'agent(" ")',
    "agent(5)",
    'agent("q", {key: "a/b"})',
    'agent("q", {isolation: "box"})',
    'agent("q", {timeoutMs: 0})',
    'phase(" ")',
    "parallel([1])",
    "pipeline([1])",
    "workflow(5)",
    'workflow("absent")',
)


def _js(value: object) -> str:
    return json.dumps(value)


def _some(**optional: Strategy) -> Strategy:
    return st.fixed_dictionaries({}, optional=optional)


def _flags(values: dict[str, object]) -> str:
    return shlex.join(word for name, value in values.items() for word in (f"--{name}", str(value)))


# Workflows


@st.composite
def _agent_call(draw: st.DrawFn, providers: Sequence[str]) -> str:
    options = draw(_some(label=prompts, phase=names, model=names, agentType=names, key=names))
    prompt = draw(prompts)
    match draw(st.sampled_from(["plain", "provider", "fails", "schema", "effort"])):
        case "provider":
            options["provider"] = draw(st.sampled_from(providers))
        case "fails":
            prompt = "BREAK"
        case "schema" | "effort" as kind if able := [name for name in providers if name in ("codex", "claude")]:
            options["provider"] = draw(st.sampled_from(able))
            if kind == "effort":
                options["effort"] = draw(st.sampled_from(["low", "xhigh"]))
            else:
                options["schema"] = {"type": "object", "description": "d"}
                prompt = "SAY:" + _js(draw(json_objects))
    return f"agent({_js(prompt)}, {_js(options)})"


@st.composite
def _expression(draw: st.DrawFn, providers: Sequence[str], depth: int, may_branch: bool, may_nest: bool) -> str:
    kinds = ["value", "args", "agent", "agent", "agent", "budget", "misuse", "throw"]
    kinds += ["phase"] * (depth > 0) + ["parallel", "pipeline"] * (depth > 0 and may_branch)
    kinds += ["workflow"] * (depth > 0 and may_nest)
    # How long it takes to start a nested workflow is free, so none runs beside other work.
    branch = _body(providers, depth - 1, may_branch=True, may_nest=False)
    match draw(st.sampled_from(kinds)):
        case "value":
            return f"({_js(draw(json_values))})"
        case "args":
            return "args"
        case "agent":
            return draw(_agent_call(providers))
        case "budget":
            return "[budget.total, budget.spent(), String(budget.remaining())]"
        case "misuse":
            return draw(st.sampled_from(_MISUSES))
        case "throw":
            return f"Promise.reject({draw(st.sampled_from(['new TypeError', 'String']))}({_js(draw(names))}))"
        case "phase":
            body = draw(_body(providers, depth - 1, may_branch=False, may_nest=False))
            return f"phase({_js(draw(names))}, async () => {{ {body} }})"
        case "parallel":
            return f"parallel([{', '.join(f'async () => {{ {b} }}' for b in draw(st.lists(branch, max_size=2)))}])"
        case "pipeline":
            bodies = draw(st.lists(branch, min_size=1, max_size=2))
            stages = ", ".join(f"async (...given) => {{ log(given); {body} }}" for body in bodies)
            return f"pipeline({_js(draw(st.lists(names, max_size=2)))}, {stages})"
    source = f'export const meta = {{ name: "inner", description: "d" }}\n{draw(branch)}'
    return f"workflow({{ script: {_js(source)} }}, {_js(draw(json_values))})"


@st.composite
def _body(draw: st.DrawFn, providers: Sequence[str], depth: int, may_branch: bool, may_nest: bool) -> str:
    """Every promise is awaited, and a context branches once: a second time repeats its keys, which is hardened."""
    statements = []
    for _ in range(draw(st.integers(1, 1 + depth))):
        expression = draw(_expression(providers, depth, may_branch, may_nest))
        may_branch &= not expression.startswith(("parallel(", "pipeline("))
        statement = draw(st.sampled_from(["out.push(await {});", "log(await {});"])).format(expression)
        if draw(st.booleans()):
            statement = f"try {{ {statement} }} catch (error) {{ log(error.message ?? error) }}"
        statements += [f"phase({_js(title)});" for title in draw(st.lists(names, max_size=1))] + [statement]
    return f"const out = []; {' '.join(statements)} return out"


@st.composite
def workflows(draw: st.DrawFn, providers: Sequence[str]) -> Invocation:
    """One agent runs at a time, so that the order of everything is fixed."""
    script = draw(_body(providers, 2, may_branch=True, may_nest=True))
    flags = {"provider": draw(st.sampled_from(providers)), "concurrency": 1} | draw(_some(model=names))
    if "parallel" not in script and "pipeline" not in script:  # A queued agent's budget is a hardened matter.
        flags |= draw(_some(**{"token-budget": st.integers(1, 6)}))
    case: Invocation = {"script": script}
    if draw(st.booleans()):
        case["files"] = {"args.json": {"json": draw(json_values)}}
        flags["args-file"] = "args.json"
    case |= {"command": f"workflow --script-file flow.js <roots> {_flags(flags)}", "flags": "--run-id first"}
    failing = {"provider": {"when": {"BREAK": _FAILURE}}} if "BREAK" in script else {}
    if "parallel" not in script and "pipeline" not in script and draw(st.booleans()):
        # Hits do not queue, so beside other work their order is free.
        case["then"] = [{"flags": "--run-id second --resume-run-id first"} | failing]
    return case | failing


# Provider scripts


def _codex_events() -> Strategy:
    def item(kind: str, **fields: Strategy) -> Strategy:
        ids = st.sampled_from([f"{kind}-1", f"{kind}-2"])
        return st.fixed_dictionaries({"id": ids, "type": st.just(kind), **fields})

    change = st.fixed_dictionaries({"kind": st.sampled_from(["add", "update"]), "path": names})
    todo = st.fixed_dictionaries({"text": prompts, "completed": st.booleans()})
    items = st.one_of(
        item("agent_message", text=texts),
        item("reasoning", text=texts),
        item("command_execution", command=prompts, aggregated_output=texts),
        item("file_change", changes=st.lists(change, max_size=2)),
        item("web_search", query=prompts),
        item("todo_list", items=st.lists(todo, max_size=2)),
        item(
            "mcp_tool_call",
            server=names,
            tool=names,
            arguments=json_objects,
            status=st.sampled_from(["in_progress", "completed", "failed"]),
            result=texts.map(lambda text: {"content": [{"type": "text", "text": text}]}),
            error=st.fixed_dictionaries({"message": prompts}),
        ),
    )
    moments = st.sampled_from(["item.completed", "item.started", "item.updated"])
    return st.fixed_dictionaries({"type": moments, "item": items})


def _claude_events() -> Strategy:
    def streamed(kind: str, **fields: object) -> dict[str, object]:
        return {"type": "stream_event", "event": {"type": f"content_block_{kind}", "index": 1, **fields}}

    def tool(name: str, given: dict[str, Any]) -> dict[str, object]:
        return streamed("start", content_block={"type": "tool_use", "id": "t", "name": name, "input": given})

    return st.one_of(
        texts.map(lambda text: streamed("delta", delta={"type": "thinking_delta", "thinking": text})),
        st.builds(tool, names, json_objects.filter(bool)),
        prompts.map(lambda text: {"type": "tool_use_summary", "summary": text}),
        prompts.map(lambda text: {"type": "system", "subtype": "local_command_output", "content": text}),
    )


def _turn(provider: str) -> Strategy:
    """A turn with an answer. Without one, what stands in for it is a hardened matter."""
    events: Strategy = st.just({"type": "new_kind"})
    if provider == "codex":
        events = _codex_events() | events
    elif provider == "claude":
        events = _claude_events() | events
    elif provider == "pi":
        events = st.sampled_from(["compaction_start", "tool_execution_start"]).map(lambda kind: {"type": kind}) | events
    actions = st.lists(events.map(lambda event: {"emit": event}) | texts.map(lambda text: {"say": text}), max_size=5)
    return st.builds(lambda middle, answer: ["begin", *middle, {"say": answer}, "finish"], actions, prompts)


@st.composite
def provider_scripts(draw: st.DrawFn, providers: Sequence[str]) -> Invocation:
    provider = draw(st.sampled_from(providers))
    flags = {"provider": provider} | draw(_some(model=st.sampled_from(["m", "x/m", "x/y/m"])))
    case: Invocation = {"command": f"prompt --message-file message.txt <roots> {_flags(flags)}"}
    case["message"] = draw(prompts)
    if identity := draw(texts):
        case["files"] = {"state/agents/system-prompts/system-prompt.txt": identity}
    last = {"provider": {"do": draw(_turn(provider) | st.just(_FAILURE))}}
    # What a failed turn leaves for the next is a hardened matter, so only the last may fail.
    return case | ({"then": [last]} if draw(st.booleans()) else last)


# Commands


@st.composite
def _requests(draw: st.DrawFn) -> dict[str, Any]:
    request: dict[str, Any] = draw(_some(env=st.dictionaries(st.sampled_from(["V", "WORKSPACE"]), texts)))
    request |= draw(_some(cwd=st.just("<home>"), timeoutMs=st.sampled_from([0, 600000])))
    # A cut through a character is a hardened matter, so a capped command prints ASCII.
    is_capped = draw(st.booleans())
    pieces = [f"printf %s {shlex.quote(text)}" for text in draw(st.lists(names if is_capped else texts, max_size=3))]
    if is_capped:
        request["maxOutputBytes"] = draw(st.sampled_from([1, 2, 2.9, 5, 0, -1]))
    else:
        pieces += draw(st.lists(st.sampled_from(["pwd", 'echo "$V $WORKSPACE $STATE_ROOT $RUNTIME_ROOT"']), max_size=2))
    pieces = [piece + draw(st.sampled_from(["", " >&2"])) for piece in pieces]
    script = "; ".join([*pieces, draw(st.sampled_from(["exit 0", "exit 3", "exit 255", "kill -KILL $$"]))])
    if draw(st.booleans()):
        request |= {"mode": "shell", "script": script}
    else:
        request |= {"mode": "exec", "command": "sh", "args": ["-c", script]}
    faults: list[dict[str, Any]] = [{"mode": "other"}, {"env": "text"}, {"mode": "exec", "command": ""}]
    return request | draw(st.sampled_from([{}] * 9 + faults))


def commands() -> Strategy:
    return _requests().map(lambda it: {"command": "exec --request-file job/request.json <roots>", "request": it})


# Streams

_ROOTS = {"stateRoot": "<state>", "workspace": "<workspace>", "home": "<home>"}
_BAD_FRAMES: list[Any] = ["", "not json", "[]", {"v": 2}, {"seq": -1}, {"type": ""}, {"type": "ping"}]
_BAD_FRAMES += [{"type": "human_message"}]


@st.composite
def streams(draw: st.DrawFn, providers: Sequence[str]) -> Invocation:
    """Nothing follows the last frame and nothing is cancelled: both are hardened matters."""
    case: Invocation = {"command": "stream"}
    message = st.builds(
        lambda f, text: {"type": "human_message", f: text}, st.sampled_from(["message", "text"]), prompts
    )
    frames = draw(st.lists(st.sampled_from(_BAD_FRAMES) | message, max_size=2))
    kind = draw(st.sampled_from(["conversation", "conversation", "command"]))
    if providers and kind == "conversation":
        provider = draw(st.sampled_from(providers))
        start = {"type": "start", "provider": provider, **_ROOTS} | draw(_some(model=names))
        frames += [start, *draw(st.lists(message | st.sampled_from([*_BAD_FRAMES, start]), max_size=3))]
        frames += draw(st.sampled_from([[], [{"type": "eof"}]]))
        turns = sum(isinstance(frame, dict) and bool({"message", "text"} & frame.keys()) for frame in frames)
        if turns < 2:  # Codex's item ids in a second turn are a hardened matter.
            case["provider"] = {"do": draw(_turn(provider))}
    else:
        frames.append({"type": "command", "request": draw(_requests()), "artifactDir": "<root>/job", **_ROOTS})
    case["stdin"] = [{"v": 1, "seq": seq} | f if isinstance(f, dict) else f for seq, f in enumerate(frames)]
    return case


def cases_for(claimed: Sequence[str], providers: Sequence[str]) -> Strategy:
    # Where Gemini's answer starts is a hardened matter, and its stream may be refused.
    talkers = [name for name in providers if name != "gemini"]
    strategies = {"exec": commands(), "stream": streams(talkers)}
    strategies |= {"prompt": provider_scripts(providers)} if providers else {}
    strategies |= {"workflow": workflows(talkers)} if talkers else {}
    chosen = [strategy for command, strategy in strategies.items() if command in claimed]
    if not chosen:
        raise UsageError("no case can be generated for these --commands with these --providers")
    return st.one_of(chosen)
