"""What a step's record says, beyond its fields."""

from agent_compose_contract.storage.agent_record import AgentRecord, SucceededRecord


def exit_code(record: AgentRecord) -> int | None:
    """That of a command which ran to its end."""
    result = record.result if record.provider == "shell" and isinstance(record, SucceededRecord) else None
    return result.get("exitCode") if isinstance(result, dict) else None
