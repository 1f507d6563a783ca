"""The refusal of a script."""

from agent_compose_contract.common.definitions import ScriptLocation
from agent_compose_runtime.errors import UserError

#: The name of an error, under `run`, that lies in the script's text and not in an agent's answer.
MISTAKE_ERROR_NAME = "WorkflowScriptError"


class ScriptError(UserError):
    """The script breaks a rule. `name` is the JavaScript error class, and `offset` the place, if known."""

    def __init__(self, message: str, offset: int | None = None, name: str = "Error") -> None:
        super().__init__(message)
        self.offset = offset
        self.name = name
        self.stack: str | None = None
        self.location: ScriptLocation | None = None
