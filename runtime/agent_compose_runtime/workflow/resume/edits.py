"""The answers that an edit of the script has made stale, although no step before them runs again."""

from agent_compose_contract.storage.agent_record import AgentRecord, SucceededRecord
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.workflow.resume.chain import Chain, EarlierRun
from agent_compose_runtime.workflow.script import AgentCall


class Edits:
    def __init__(self, chain: Chain, script_hash: str) -> None:
        self._chain, self._script_hash = chain, script_hash
        self._called_keys: set[str] = set()
        #: By generation and then by their calls' numbers, the stored steps that may have written in the workspace.
        self._writers: dict[int, dict[int, SucceededRecord]] = {}

    def note_call(self, call: AgentCall) -> None:
        self._called_keys.add(call.invocation_key)

    def note_answer(self, call: AgentCall, record: SucceededRecord, generation: int) -> None:
        if _writes_in_workspace(record):
            self._writers.setdefault(generation, {})[call.number] = record

    def outdate(self, call: AgentCall, record: SucceededRecord, run: EarlierRun, generation: int) -> bool:
        """`record` is the call's answer in `run`, and `generation` that of the run in which it really ran."""
        is_edited = run.script_hashes[0] != self._script_hash or call.script_hash not in run.script_hashes
        return (is_edited and self._began_too_early(call, record, generation)) or self._was_passed_over(run)

    def _began_too_early(self, call: AgentCall, record: SucceededRecord, generation: int) -> bool:
        """Whether the call now waits for a step that was not over when it ran, as once an `await` is added."""
        writers = [writer for number, writer in self._writers.get(generation, {}).items() if call.follows(number)]
        source = next((run for run in self._chain if run.generation == generation), None) if writers else None
        if source is None:
            return False
        # The old script is gone, so only the times say what came first. A reused record has none of its own.
        own = source.records.get(record.invocation_key)
        began = given(own.started_at) if own else None
        originals = (source.records.get(writer.invocation_key) for writer in writers)
        return began is not None and any(
            isinstance(original, SucceededRecord) and original.completed_at > began for original in originals
        )

    def _was_passed_over(self, run: EarlierRun) -> bool:
        """Whether a later run, which never came to the call, wrote in a step that is no longer on the way to it."""
        return any(
            isinstance(step.started_at, str) and _writes_in_workspace(step) and key not in self._called_keys
            for later in self._chain.newer_than(run)
            if later.script_hashes[0] != self._script_hash
            for key, step in later.records.items()
        )


def _writes_in_workspace(record: AgentRecord) -> bool:
    return not (record.read_only is True or record.isolation or isinstance(record.worktree, str))
