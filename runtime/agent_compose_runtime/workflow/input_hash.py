"""The hash that says whether an agent was asked the same thing before. It equals the original's."""

from agent_compose_runtime.wire import js_json
from agent_compose_runtime.wire.hashes import content_hash
from agent_compose_runtime.workflow.script import AgentCall


def input_hash(call: AgentCall, script_hash: str, *, sort_schema: bool = False) -> str:
    """`sort_schema` gives the form that the original stores for a schema that came from outside the script."""
    schema = js_json.loads(call.hashed_schema_json) if call.hashed_schema_json else None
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
        "schema": schema,
        "scriptHash": script_hash,
    }
    return content_hash(js_json.dumps(fields, sort_keys=sort_schema))


def dry_run_hash(call: AgentCall) -> str:
    """One that no real call has, so that even a runtime that knows no dry runs never reuses a placeholder."""
    return input_hash(call, f"dry-run:{call.script_hash}")
