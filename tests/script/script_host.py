"""A host for the engine whose agents take virtual time, so that no test sleeps.

An agent answers `r:` and its prompt. It takes N ticks if the prompt has `@N`, and fails if it has `FAIL`.
With a schema, it answers with what follows `SAY:`.
"""

import hashlib
import heapq
import json
import re
from dataclasses import dataclass, field
from queue import SimpleQueue

from agent_compose_runtime.workflow.script import (
    AgentCall,
    Engine,
    Failed,
    Finished,
    Idle,
    Log,
    ScriptError,
    WorkflowCall,
    compile_script,
)

META = 'export const meta = { name: "test", description: "A test" };'
GUARD_SECONDS = 120


@dataclass
class Run:
    messages: list = field(default_factory=list)

    def of(self, kind):
        return [message for message in self.messages if isinstance(message, kind)]

    @property
    def calls(self):
        return self.of(AgentCall)

    @property
    def keys(self):
        return {call.prompt: call.invocation_key for call in self.calls}

    @property
    def logs(self):
        return [message.message for message in self.of(Log)]

    @property
    def result(self):
        assert isinstance(self.messages[-1], Finished), self.messages[-1]
        return json.loads(self.messages[-1].result_json)

    @property
    def error(self):
        assert isinstance(self.messages[-1], Failed), self.messages[-1]
        return self.messages[-1].error


def marked_delay(call):
    mark = re.search(r"@(\d+)", call.prompt)
    return int(mark[1]) if mark else 0


def make_engine(deliver, *, provider="codex", model="", budget=None, **more):
    return Engine(
        deliver, cwd="/workspace", default_provider=provider, default_model=model, budget_total=budget, **more
    )


def run_body(body, **options):
    """Run `body`, whose first line is the script's first line."""
    return run_source(META + body, **options)


def run_source(source, *, args="null", files=None, delay=marked_delay, **settings):
    run, inbox, due = Run(), SimpleQueue(), []
    engine = make_engine(inbox.put, **settings)
    engine.start(compile_script(source, "test.js"), args)
    now = spent = 0
    while True:
        # Virtual time moves on once the script has done all it can.
        engine.report_when_idle(0)
        while not isinstance(message := inbox.get(timeout=GUARD_SECONDS), Idle):
            run.messages.append(message)
            if isinstance(message, Finished | Failed):
                return run
            if isinstance(message, AgentCall | WorkflowCall):
                # Loading a script is quicker than any agent.
                takes = delay(message) + 0.01 if isinstance(message, AgentCall) else 0
                heapq.heappush(due, (now + takes, len(run.messages), message))
        now, _, call = heapq.heappop(due)
        if isinstance(call, WorkflowCall):
            _load(engine, call, files or {}, spent)
        elif "FAIL" in call.prompt:
            engine.reject(call.call_id, "failed", spent)
        else:
            answer = call.prompt.partition("SAY:")[2] if call.schema_json else ""
            spent += 1
            engine.resolve(call.call_id, answer or json.dumps(f"r:{call.prompt}"), spent)


def _load(engine, call, files, spent):
    inline = call.kind == "inline"
    if not inline and call.reference not in files:
        engine.reject(call.call_id, f"nested workflow not found: {call.reference}", spent)
        return
    source, name = (call.reference, "inline") if inline else (files[call.reference], call.reference)
    try:
        engine.enter(call.call_id, compile_script(source, name))
    except ScriptError as error:
        engine.reject(call.call_id, str(error), spent, error.name)


def input_hash(call):
    fields = {
        "agentType": call.agent_type,
        "effort": call.effort,
        "invocationKey": call.invocation_key,
        "isolation": call.isolation,
        "label": call.label,
        "model": call.model,
        "phase": call.phase,
        "prompt": call.prompt,
        "provider": call.provider,
        "schema": json.loads(call.hashed_schema_json or "null"),
        "scriptHash": call.script_hash,
    }
    text = json.dumps(fields, separators=(",", ":"), ensure_ascii=False)
    return "sha256:" + hashlib.sha256(text.encode()).hexdigest()


def agent_rows(run):
    return sorted([c.prompt, c.invocation_key, c.phase, c.label, input_hash(c)] for c in run.calls)
