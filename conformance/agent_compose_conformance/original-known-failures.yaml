# What the TypeScript original (0.9.0, commit 2949b09) fails, and why. Use it with --known-failures @original.

hardened/providers/outcomes/claude-api-error*: It ignores is_error, so the error's text is the answer.
hardened/providers/outcomes/gemini-error-status: It reports the turn as completed.
hardened/providers/outcomes/codex-ends-early: It takes exit code 0 for a completed turn.
hardened/providers/outcomes/pi-retry-works: It keeps the first error, although the retry worked.
hardened/providers/outcomes/pi-cut-reply: It always reports completed for Pi.
hardened/providers/outcomes/gemini-answer: Its answer is the whole transcript, with stderr noise and the prompt.
hardened/providers/outcomes/*-tool-name: It reads the name from fields that the CLIs do not send, and writes [tool:tool].
hardened/providers/outcomes/marker-in-an-answer: It leaves markers unescaped, so the host cuts the line there.
hardened/providers/outcomes/thread-of-a-failed-turn: It stores a thread only after a turn that did not fail.
hardened/providers/outcomes/one-clear-line: It prints the raw event and a stack trace.
hardened/providers/outcomes/exit-before-reading: It crashes on EPIPE, which hides the CLI's error.
hardened/providers/outcomes/claude-start-up-error: It drops Claude's stderr.
hardened/providers/outcomes/claude-retries: It says nothing while Claude retries.
hardened/providers/outcomes/claude-server-fails: It does not look at the servers' status.
hardened/providers/outcomes/*-thread-is-gone: It keeps the dead thread id, so every later turn fails.
hardened/providers/outcomes/claude-new-system-prompt: It lets Claude keep a conversation's first system prompt.
hardened/providers/outcomes/answer-breaks-the-schema: It does not validate the answer.
hardened/providers/outcomes/codex-wants-a-strict-schema: It passes the schema on as it is, and fails with the refusal.

hardened/providers/schemas/claude-*: It passes the schema on as it is, which Claude refuses.
hardened/providers/schemas/codex-refused-rules: It passes the schema on as it is, and fails with the refusal.
hardened/providers/schemas/unusable-keyword: It does not validate the answer.
hardened/providers/schemas/slow-pattern: It does not validate the answer.

hardened/providers/verdicts/claude-blocked-prompt: The hook's notice is its answer.
hardened/providers/verdicts/claude-stopped-at-a-tool: It reports the turn as a success.
hardened/providers/verdicts/gemini-loop: It reports the turn as completed.
hardened/providers/verdicts/opencode-ends-at-a-tool: It takes exit code 0 for a completed turn.
hardened/providers/verdicts/opencode-compacts: It fails the turn on the first error event.
hardened/providers/verdicts/claude-continues: Its answer is the second half alone.
hardened/providers/verdicts/gemini-notices: Its answer is the whole transcript, with stderr noise.
hardened/providers/verdicts/silent-turn: It gives the transcript of all turns so far.
hardened/providers/verdicts/refused-thread: It drops every failed turn's thread, and gives no warning.

hardened/providers/delivery/*-dash: It puts the message in argv, where the CLI reads it as an option.
hardened/providers/delivery/opencode-quotes: It puts the message in argv, where OpenCode wraps it in quotes.
hardened/providers/delivery/pi-at-sign: It puts the message in argv, where Pi reads it as a file.
hardened/providers/delivery/*long-*: It puts the text in argv, which fails with E2BIG.
hardened/providers/delivery/codex-delete-character: It leaves U+007F raw, which is not TOML, so every escape is garbled.
hardened/providers/delivery/*-stray-lines: It fails the turn on the first line that is no event.
hardened/providers/delivery/hard-bytes: It decodes stderr chunk by chunk, so a split character becomes U+FFFD.
hardened/providers/delivery/never-exits: It waits for the CLI to exit.
hardened/providers/delivery/server-holds-the-pipe: It waits for the pipes to close.

hardened/providers/settings/gemini-trust: It does not tell Gemini to trust the workspace.
hardened/providers/settings/claude-secret: It puts the MCP configuration in argv.
hardened/providers/settings/gemini-secret: It writes the settings with mode 0644.
hardened/providers/settings/opencode-secret: It writes the configuration with mode 0644.
hardened/providers/settings/gemini-comments: It overwrites a file that is not plain JSON.
hardened/providers/settings/*-own-servers: It replaces the user's servers with the host's.
hardened/providers/settings/opencode-servers-dropped: It leaves the old servers in the configuration.

hardened/signals/stopping/sig*: It handles only SIGTERM, so it dies with no result and leaves the CLI running.
hardened/signals/stopping/provider-ignores-signals: It never kills a CLI that ignores SIGTERM.
hardened/signals/stopping/tool-in-its-own-session: It signals only the CLI, so the tool lives on.
hardened/signals/stopping/timeout-ends-every-descendant: It never kills a CLI that ignores SIGTERM.
hardened/signals/stopping/busy-loop: The script blocks the thread that would handle the signal.
hardened/signals/stopping/abort-is-caught: It reports the run as completed.

hardened/inputs/files/marked-message: It sends the byte order mark to the model.
hardened/inputs/files/marked-json: It fails to parse JSON that starts with a byte order mark.
hardened/inputs/files/utf-16-*: It reads every file as UTF-8.
hardened/inputs/files/latin-1-*: It replaces bad bytes silently.
hardened/inputs/files/folded-description: It reads front matter line by line, so the description is ">".
hardened/inputs/files/nested-name: It reads front matter line by line, so the last name wins.
hardened/inputs/files/broken-json: It prints a bare SyntaxError.
hardened/inputs/files/wrong-type: It drops the field silently.
hardened/inputs/files/broken-resume-state: It starts a new thread silently.

hardened/workflow/endings/nothing-can-settle: It exits 0 with no result.
hardened/workflow/endings/failure-before-its-await: It crashes on the unhandled rejection.
hardened/workflow/endings/failure-never-awaited: It crashes on the unhandled rejection.
hardened/workflow/endings/return-waits-for-agents: It prints the result with the agent still running.
hardened/workflow/endings/failure-cancels-agents: It leaves the agent running, and does not exit.
hardened/workflow/endings/promise-in-the-result: It writes the promise as an empty object.
hardened/workflow/endings/budget-at-the-turn: It checks the budget only at the call.
hardened/workflow/endings/answer-breaks-the-schema: It accepts and stores any JSON.
hardened/workflow/endings/*-in-a-loop: The keys collide, so every later branch gives null.
hardened/workflow/endings/queue-behind-the-default: It queues the agents silently.
hardened/workflow/endings/long-timeout: The timer overflows, and fires at once.
hardened/workflow/endings/misspelt-option: It ignores unknown options.
hardened/workflow/endings/unknown-effort: It passes any effort on.
hardened/workflow/endings/label-is-text: It stores the number, which the Node SDK rejects.
hardened/workflow/endings/events-start-their-lines: It writes the event right after the agent's text.
hardened/workflow/endings/lines-do-not-mix: It writes each piece of transcript as it comes.
hardened/workflow/endings/event-marker-in-a-transcript: It passes the line on, where it reads as an event.

hardened/script/messages/line-of-an-error: It gives no stack for an error that the script threw.
hardened/script/messages/log-undefined: It emits a log event with no message.
hardened/script/messages/console: Its console prints nothing.

hardened/resume/recovery/*-record: It refuses the whole run.
hardened/resume/recovery/chain: It reads only the run that it was given.
hardened/resume/recovery/edited-script: It runs every agent again silently.

hardened/worktrees/work/commits-are-kept: It removes the worktree, so the commit is unreachable.
hardened/worktrees/work/workspace-in-a-subfolder: It starts the agent at the worktree's root.
hardened/worktrees/work/uncommitted-edits: It says nothing about them.
hardened/worktrees/work/long-status: It reads at most 1 MiB from git.
hardened/worktrees/repositories/started-from-a-hook: It passes them on, so the agent commits to the user's branch.
hardened/worktrees/repositories/failing-hook: It fails the agent, and leaves a worktree that no record names.
hardened/worktrees/repositories/submodule: It gives no warning, and cannot remove the worktree.
hardened/worktrees/repositories/named-while-it-is-made: It waits for the checkout.
hardened/worktrees/repositories/answer-before-clean-up: It stores the answer after the inspection.
hardened/worktrees/repositories/*state-in-the-workspace: It hides nothing from git.

hardened/exec/commands/stdin-is-empty: It gives the command a pipe that never closes.
hardened/exec/commands/*-with-a-held-pipe: It waits for the pipes to close.
hardened/exec/commands/back-pressure: It buffers all the output in memory.
hardened/exec/commands/reader-goes-away: It crashes on EPIPE.
hardened/exec/commands/missing-folder: It blames the command, with ENOENT.
hardened/exec/commands/nested-runtime: The inner runtime takes the ready file, and deletes it.
hardened/exec/commands/cap-inside-a-character: It cuts through the character, which becomes U+FFFD.
hardened/exec/commands/marker-in-the-output: It leaves markers unescaped, so the host cuts the line there.

hardened/stream/turns/cancel-in-a-turn: It reads the next frame only after the turn.
hardened/stream/turns/character-split-between-chunks: It decodes chunk by chunk, so the character becomes U+FFFD.
hardened/stream/turns/item-id-reused: It takes the text for one that it has already written.
hardened/stream/turns/frames-after-eof: It runs them, and emits a second result.
hardened/signals/machine/killed-with-agents: Nothing ends its children when it is killed.
hardened/signals/machine/stalled-stderr: It does not exit while stderr is unread.
hardened/signals/machine/lost-result: It crashes on EPIPE, with a stack trace.
hardened/inputs/values/*: It drops the value, and says nothing.

later-host/*: It is older than the later host.
extensions/*: It has none of these additions.
