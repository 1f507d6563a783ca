"""The wording of a Gemini turn."""

import re

from agent_compose_runtime.providers.items import Shown, Stderr
from agent_compose_runtime.providers.transcript import Transcript


class GeminiTranscript(Transcript):
    def pieces(self, item: Shown) -> list[str]:
        if isinstance(item, Stderr):
            # Its stack traces say nothing to the user.
            return [re.sub(r"(?m)^ {4}at .*\n", "", item.text)]
        return super().pieces(item)
