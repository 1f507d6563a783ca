"""What a script may use. docs/script-engine.md states each figure."""

MIB = 1024 * 1024

MAX_SCRIPT_BYTES = 2 * MIB
#: QuickJS numbers a function's scopes in 16 bits, and past that it silently loses variables.
MAX_BLOCKS = 40_000
MAX_AGENTS = 1000
#: For a value that is only logged or printed. Node's stack ends a little sooner.
MAX_SHOWN_DEPTH = 5000
MAX_MEMORY_BYTES = 512 * MIB
#: CPU time before a script's first `await`. The original allows 1 s, on a much faster engine.
MAX_START_SECONDS = 3

#: Logs and phases are kept by the host, so the engine's memory limit does not bound them.
MAX_OUTPUT_LINES = 250_000
MAX_OUTPUT_CHARACTERS = 64 * MIB

#: The parser is recursive, and takes dozens of Python frames for one level of nesting.
PARSER_FRAMES = 8000
#: About 14,000 plain calls, a little more than Node allows.
CALL_STACK_BYTES = 24 * MIB
#: The engine checks its stack only now and then, so the thread needs a margin.
THREAD_STACK_BYTES = 2 * CALL_STACK_BYTES


class Allowance:
    """A bound on the text that a script can heap up in its host."""

    def __init__(self) -> None:
        self._lines = 0
        self._characters = 0

    def admits(self, text: str) -> bool:
        self._lines += 1
        self._characters += len(text)
        return self._lines <= MAX_OUTPUT_LINES and self._characters <= MAX_OUTPUT_CHARACTERS
