"""What a running script tells its host, in the order it happens.

The dataclasses are not frozen, since every run would pay a millisecond for each.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from agent_compose_contract.common.definitions import ScriptLocation
    from agent_compose_runtime.context.roles import Role
    from agent_compose_runtime.workflow.script.compiler import Script


@dataclass
class Failure:
    """Why a script failed. Only an error made by the runtime has a `name`."""

    message: str
    name: str | None = None
    stack: str | None = None
    location: ScriptLocation | None = None


@dataclass
class Log:
    """A `log()` call, or the note that a branch or an item failed, and where."""

    message: str
    location: ScriptLocation | None = None


@dataclass
class Phase:
    """A `phase()` call; the title is trimmed, and may have been seen before."""

    title: str


@dataclass
class Console:
    """Text from `console`, without a final newline."""

    text: str


@dataclass
class ScriptWarning:
    """Something in the script that is probably a mistake, such as an unknown option."""

    text: str


class AgentCall(NamedTuple):
    """A step that passed every check: `agent()`, or `shell()` with its command as `prompt`. Answer it with
    `resolve` or `reject`.

    Unset strings are empty. `schema_json` is for the provider, and may be JSON other than an
    object, which is the agent's error to report. `hashed_schema_json` is for the input hash.
    """

    call_id: int
    number: int
    invocation_key: str
    prompt: str
    label: str
    phase: str
    provider: str = "shell"
    model: str = ""
    effort: str = ""
    agent_type: str = ""
    isolation: str = ""
    timeout_ms: float | None = None
    retries: int | None = None
    schema_json: str | None = None
    hashed_schema_json: str | None = None
    script_hash: str = ""
    worktree: str = ""
    thread: str = ""
    #: Of a command that no shell is to read.
    argv: tuple[str, ...] | None = None
    #: A bit for the number of each step whose ending the script waited for on its way to this call.
    after: int = 0
    read_only: bool = False
    #: The script chose `model`, so a role does not.
    names_model: bool = False
    #: The host adds it, if `agent_type` names one and roles are on.
    role: Role | None = None
    acp_command: str = ""

    @property
    def is_command(self) -> bool:
        return self.provider == "shell"

    @property
    def is_apart(self) -> bool:
        """It works in a worktree, not in the workspace."""
        return bool(self.worktree or self.isolation)

    def follows(self, number: int) -> bool:
        return bool(self.after >> number & 1)


@dataclass
class WorkflowCall:
    """A `workflow()` call. Answer with `enter` or `reject`, in the order of the calls."""

    call_id: int
    kind: Literal["inline", "path", "name"]
    reference: str


@dataclass
class WorkflowEntered:
    """A nested workflow starts. `args_json` is the text to hash; None is hashed as `null`."""

    call_id: int
    invocation_key: str
    script: Script
    args_json: str | None


@dataclass
class WorkflowLeft:
    """A nested workflow ended, with either a result or an error."""

    call_id: int
    result_json: str | None
    error: Failure | None


@dataclass
class Idle:
    """The script has done all it could with what the host sent before `report_when_idle(token)`."""

    token: int


@dataclass
class Finished:
    """The script returned, and none of its calls is left unanswered."""

    result_json: str


@dataclass
class Failed:
    """The script failed. Its agents and nested workflows may still be open."""

    error: Failure


Message = (
    Log
    | Phase
    | Console
    | ScriptWarning
    | AgentCall
    | WorkflowCall
    | WorkflowEntered
    | WorkflowLeft
    | Idle
    | Finished
    | Failed
)
