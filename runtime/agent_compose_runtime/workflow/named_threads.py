"""A conversation that several agent() calls share. It holds exactly the turns whose answers the script has seen."""

import shutil
from pathlib import Path
from typing import NamedTuple

from agent_compose_runtime.context.system_context import join_sections
from agent_compose_runtime.javascript import js_json
from agent_compose_runtime.notices import Notice
from agent_compose_runtime.providers.profile import Profile
from agent_compose_runtime.turns.threads import Inheritance
from agent_compose_runtime.workflow.script import AgentCall

_RECAP_START = (
    "This continues an earlier conversation, whose session is not available. Below are its messages and your final "
    "answers, without the tool calls between them. Do not carry those requests out again."
)
_RECAP_END = "The new message follows."


class Session(NamedTuple):
    """Where a turn left the provider's own thread."""

    #: The agent's session root.
    root: Path
    #: Where the agent worked. Some CLIs find a thread only from there.
    folder: str


class NamedThread:
    """Its turns come one at a time.

    Where the provider can fork, each turn forks the one before, whose thread so stays as it is for any later run.
    Elsewhere a turn adds to the thread, which is good only while all its turns succeed in this run.
    """

    def __init__(self, first: AgentCall) -> None:
        #: Its label and phase stand in the system context of all turns, since a provider may bind a thread to that.
        self.first = first
        self._turns: list[str] = []
        self._session: Session | None = None
        self._may_append = False

    def add(self, call: AgentCall, result: object, session: Session | None, *, ran_now: bool) -> None:
        answer = result if isinstance(result, str) and call.schema_json is None else js_json.dumps(result)
        self._turns += (f"<user>\n{call.prompt}\n</user>", f"<assistant>\n{answer}\n</assistant>")
        self._session, self._may_append = session, ran_now

    def hand_on(self, profile: Profile, to: Session) -> Inheritance | None:
        """Prepare the session root of the next turn. None if that is the first."""
        if not self._turns:
            return None
        source, usable = self._session, profile.forks_threads or self._may_append
        # Until that turn succeeds, the provider's thread holds one that the script has not seen.
        self._may_append = False
        if source and usable and source.folder == to.folder:
            try:
                shutil.copytree(source.root, to.root, dirs_exist_ok=True)
            except OSError:
                shutil.rmtree(to.root, ignore_errors=True)
        cause = f"{profile.name} has no session with just the earlier turns of the thread {self.first.thread}"
        notice = Notice(f"{cause}, so a new one is told their prompts and answers, without the tool calls")
        return Inheritance(join_sections(_RECAP_START, *self._turns, _RECAP_END), notice)
