"""What a script may use. docs/script-engine.md states each figure."""

MIB = 1024 * 1024

MAX_SCRIPT_BYTES = 2 * MIB
MAX_AGENTS = 1000
MAX_MEMORY_BYTES = 512 * MIB
#: CPU time before a script's first `await`.
MAX_START_SECONDS = 1

#: Logs and phases are kept by the host, so the engine's memory limit does not bound them.
MAX_OUTPUT_LINES = 250_000
MAX_OUTPUT_CHARACTERS = 64 * MIB

#: The parser is recursive, and takes up to 30 Python frames for one level of brackets.
PARSER_FRAMES = 8000
#: About 14,000 plain calls, a little more than Node allows.
CALL_STACK_BYTES = 24 * MIB
#: The engine checks its stack only now and then, so the thread needs a margin.
THREAD_STACK_BYTES = 2 * CALL_STACK_BYTES
