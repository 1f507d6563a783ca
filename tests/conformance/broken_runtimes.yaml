# Our runtime with one fault planted: `find` occurs once in `file`, and becomes `put`.
# The named case must then fail at the place `at`. When the code moves, the test says so: move the fault with it.

dropped-field:
  file: cli/commands/prompt.py
  find: to_json(result)
  put: to_json(result).replace(',"stderr":""', "")
  case: core/prompt/transcript/messages-join
  at: "stdout:1: $"
second-result-line:
  file: cli/commands/prompt.py
  find: marked(AGENT_RESULT, to_json(result))
  put: 2 * marked(AGENT_RESULT, to_json(result))
  case: core/prompt/transcript/messages-join
  at: "stdout:2: $"
escaped-output:
  file: cli/commands/prompt.py
  find: to_json(result)
  put: __import__("json").dumps(js_json.loads(to_json(result)), separators=(",", ":"))
  case: core/prompt/result/raw-utf-8
  at: $.stdout
trimmed-message:
  file: cli/commands/prompt.py
  find: read_text(path, "--message-file")
  put: read_text(path, "--message-file").strip()
  case: core/prompt/result/message-is-untouched
  at: $.calls[0].prompt
wrong-exit-code:
  file: cli/main.py
  find: os._exit(code)
  put: os._exit(2 * code)
  case: core/cli/usage/unknown-option
  at: $.exitCode
missing-system-prompt:
  file: context/system_context.py
  find: roots.state / HOST.system_prompt_path
  put: roots.home / HOST.system_prompt_path
  case: core/context/system/identity
  at: $.calls[0].system
trimmed-catalog:
  file: context/system_context.py
  find: if identity else mpi
  put: if identity else trim(mpi)
  case: core/context/system/catalog-alone
  at: $.calls[0].system
remote-servers-skipped:
  file: context/mcp.py
  find: in ("local", "remote")
  put: in ("local",)
  case: core/context/mcp/claude
  at: $.calls[0].servers.web
old-state-not-read:
  file: turns/threads.py
  find: stored.get("sessionId")
  put: None
  case: core/prompt/threads/old-field-name
  at: $.calls[0].thread
fingerprint-not-compared:
  file: turns/threads.py
  find: fingerprint != self._fingerprint
  put: "False"
  case: core/prompt/threads/context-changed
  at: $.calls[0].thread (run 2)
api-error-as-an-answer:
  file: providers/claude.py
  find: event.get("is_error") is True
  put: "False"
  case: hardened/providers/outcomes/claude-api-error
  at: $.exitCode
sighup-not-handled:
  file: process/signals.py
  find: ", signal.SIGHUP)\n\n"
  put: ")\n\n"
  case: hardened/signals/stopping/sighup
  at: $.survivors
ready-file-left:
  file: process/signals.py
  find: path.unlink()
  put: pass
  case: core/signals/prompt/ready-file
  at: $.files["run/deep/ready"]
wrong-input-hash:
  file: workflow/input_hash.py
  find: '"label": call.label,'
  put: ""
  case: core/keys/hashes/plain-call
  at: $.result.agents[0].inputHash
sorted-schema-hash:
  file: workflow/input_hash.py
  find: sort_keys=sort_schema
  put: sort_keys=True
  case: core/keys/hashes/schema-from-the-script
  at: $.result.agents[0].inputHash
concurrency-ignored:
  file: workflow/scheduler.py
  find: len(self._running) < self._settings.concurrency
  put: "True"
  case: core/workflow/agents/concurrency-is-truncated
  at: $.peakAgents
no-upper-clamp:
  file: workflow/settings.py
  find: MAX_CONCURRENCY = 16
  put: MAX_CONCURRENCY = 64
  case: core/workflow/agents/concurrency-is-at-most-sixteen
  at: $.peakAgents
last-come-first-served:
  file: workflow/scheduler.py
  find: self._waiting.append(agent)
  put: self._waiting.appendleft(agent)
  case: core/workflow/agents/first-come-first-served
  at: $.calls[1].prompt
cost-in-code-points:
  file: workflow/admission.py
  find: utf16_length(result_json)
  put: len(result_json)
  case: core/workflow/globals/budget-cost
  at: $.result.result[1]
budget-checked-once:
  file: workflow/admission.py
  find: self.spent >= self.total
  put: "False"
  case: hardened/workflow/endings/budget-at-the-turn
  at: $.calls
run-id-in-another-form:
  file: workflow/settings.py
  find: uuid.uuid4()
  put: uuid.uuid4().hex
  case: core/workflow/output/completed
  at: $.result.runId
readable-records:
  file: files/writing.py
  find: "mode: int = 0o600"
  put: "mode: int = 0o644"
  case: core/storage/run/file-format
  at: $.files["state/workflows/runs/r1/run.json"].mode
stale-answer-reused:
  file: workflow/resume.py
  find: _was_asked(record, call, [call.script_hash])
  put: "True"
  case: core/resume/hits/changed-args
  at: $.calls (run 2)
changed-worktree-reused:
  file: workflow/resume.py
  find: self._worktrees.is_as_recorded(record)
  put: "True"
  case: core/worktrees/isolation/resume-head-moved
  at: $.calls (run 2)
chance-allowed:
  file: workflow/script/checks.py
  find: ', "Math": "random"'
  put: ""
  case: core/script/checks/math-random
  at: $.result.error.message
keys-count-from-one:
  file: workflow/script/prelude/keys.js
  find: "agents: 0"
  put: "agents: 1"
  case: core/keys/paths/counter
  at: $.result.agents[0].invocationKey
newline-before-the-marker:
  file: cli/commands/exec.py
  find: marked(COMMAND_RESULT, to_json(result))
  put: '"\n" + marked(COMMAND_RESULT, to_json(result))'
  case: core/exec/run/no-newline-before-the-marker
  at: $.stdout
cap-ignored:
  file: execution/recording.py
  find: self._limit = limit
  put: self._limit = 1 << 40
  case: core/exec/run/capped
  at: $.result.stdout
artifacts-appended:
  file: execution/recording.py
  find: '"wb"'
  put: '"ab"'
  case: core/exec/run/old-artifacts-are-replaced
  at: $.files["job/stdout.txt"].text
frames-count-from-one:
  file: streaming/frames.py
  find: itertools.count()
  put: itertools.count(1)
  case: core/stream/conversation/eof
  at: "stdout:1: $.seq"
any-frame-version:
  file: streaming/frames.py
  find: " or version != VERSION"
  put: ""
  case: core/stream/frames/version
  at: $.frames
