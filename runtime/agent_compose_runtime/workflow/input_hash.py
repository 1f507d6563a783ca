"""The hash that says whether an agent was asked the same thing before. It equals the original's."""

from functools import lru_cache

from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.javascript.hashes import content_hash
from agent_compose_runtime.workflow.script import AgentCall


# A resumed call is hashed to look it up, and again for its record.
@lru_cache(maxsize=2)
def input_hash(call: AgentCall, script_hash: str, *, sort_schema: bool) -> str:
    """`sort_schema` gives the form that the original stores for a schema that came from outside the script."""
    schema = js_json.loads(call.hashed_schema_json) if call.hashed_schema_json else None
    fields = {
        **({"acpCommand": call.acp_command} if call.acp_command else {}),
        "agentType": call.agent_type,
        "effort": call.effort,
        "invocationKey": call.invocation_key,
        "isolation": call.isolation,
        "label": call.label,
        "model": call.model,
        "phase": call.phase,
        "prompt": call.prompt,
        "provider": call.provider,
        # An option that the original lacks counts only when it is given, so stored runs keep their hashes.
        **({"readOnly": True} if call.read_only else {}),
        **({"role": [call.role.prompt, call.role.tools, call.role.denied_tools]} if call.role else {}),
        "schema": schema,
        "scriptHash": script_hash,
        **({"thread": call.thread} if call.thread else {}),
        **({"worktree": call.worktree} if call.worktree else {}),
        **({"argv": list(call.argv)} if call.argv else {}),
    }
    return content_hash(js_json.dumps(fields, sort_keys=sort_schema))


def stored_hash(call: AgentCall, *, dry_run: bool) -> str:
    """A dry run's is one that no real call has, so that even the original never reuses a placeholder."""
    return input_hash(call, f"dry-run:{call.script_hash}" if dry_run else call.script_hash, sort_schema=False)
