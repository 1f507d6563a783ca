"""An option that `agent()` or `shell()` does not know, and what was probably meant."""

from collections.abc import Sequence
from typing import NamedTuple

from agent_compose_runtime.javascript import js_json

#: Without these, a step works on the user's own files.
_GUARDS = ("worktree", "isolation", "readOnly")
#: Low enough for `isolated`, and too high for `workspace`.
_LIKENESS = 0.7


class UnknownOption(NamedTuple):
    caller: str
    name: str
    known: Sequence[str]
    #: The known options that the call has.
    given: Sequence[str]

    def meant(self) -> str:
        from difflib import get_close_matches

        # A command has no `isolation`, and gets the same from `worktree`.
        options = {"isolation": "worktree"} | {name.lower(): name for name in self.known}
        matches = get_close_matches(self.name[:100].lower(), options, n=1, cutoff=_LIKENESS)
        return next((options[match] for match in matches if options[match] not in self.given), "")

    def is_mistake(self, *, claude_code: bool) -> bool:
        """Claude Code ignores what it does not know, so its scripts are stopped only if files are at stake."""
        return self.meant() in _GUARDS if claude_code else bool(self.meant())

    def error(self) -> str:
        return f"unknown {self.caller}() option {js_json.dumps(self.name)}; {self._advice()}"

    def warning(self) -> str:
        return f"unknown {self.caller}() option {js_json.dumps(self.name)} is ignored; {self._advice()}"

    def _advice(self) -> str:
        return f'did you mean "{meant}"?' if (meant := self.meant()) else f"options: {', '.join(self.known)}"
