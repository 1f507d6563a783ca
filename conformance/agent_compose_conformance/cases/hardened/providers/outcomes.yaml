defaults:
  spec: hardened#failures-are-failures
  command: prompt --provider codex --message-file message.txt <roots>
  message: Hello
cases:
  - id: claude-api-error
    title: A Claude result marked is_error is a failure, with its text
    flags: --provider claude
    provider: {do: [replay: claude/http-401]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: "API Error: 401 mock 401"}}
  - id: claude-api-error-in-a-workflow
    title: A Claude API error is the agent's error, not a result to reuse
    command: workflow --script-file flow.js <roots> --provider claude
    script: return agent("Hello")
    provider: {do: [replay: claude/http-400]}
    expect: {result: {status: failed, agents: [{status: error, error: {message: {$contains: mock 400}}}]}}
  - id: gemini-error-status
    title: A Gemini result with the status error is a failure, although Gemini exits 0
    flags: --provider gemini
    provider: {do: [replay: gemini/empty-reply]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: The model returned an empty response}}
  - id: codex-ends-early
    title: Codex exiting 0 without turn.completed is a failure
    provider: {do: [begin, say: Half an answer, exit: 0]}
    expect: {exitCode: 1, stdout: "", stderr: {$regex: '(?i)codex'}}
  - id: pi-retry-works
    title: An error that Pi retried with success is no failure
    flags: --provider pi
    provider: {do: [replay: pi/http-503-then-ok]}
    expect: {result: {finalText: Hello from mock., transcript: {$contains: "[pi:auto_retry_start]"}}}
  - id: pi-cut-reply
    title: A Pi reply cut at the token limit says length
    flags: --provider pi
    provider: {do: [replay: pi/length]}
    expect: {result: {stopReason: length, finalText: Hello from mock.}}
  - id: gemini-answer
    title: Gemini's answer is the assistant's text after its last tool call, and the prompt is not echoed
    spec: hardened#answers-and-transcripts
    flags: --provider gemini
    provider: {do: [replay: gemini/tool]}
    expect: {result: {finalText: Hello from mock., finalTextSource: provider_message, transcript: {$lacks: Run a command.}}}
  - id: gemini-tool-name
    title: A Gemini tool call shows the tool's name, then its output
    spec: hardened#answers-and-transcripts
    flags: --provider gemini
    provider: {do: [replay: gemini/tool]}
    expect: {result: {transcript: {$contains: ["\n[tool:run_shell_command]\n", tool-output-42], $lacks: tool_result}}}
  - id: opencode-tool-name
    title: An OpenCode tool call shows the tool's name, then its output
    spec: hardened#answers-and-transcripts
    flags: --provider opencode
    provider: {do: [replay: opencode/tool]}
    expect: {result: {transcript: {$contains: ["\n[tool:bash]\n", "tool-output-42\n"]}}}
  - id: marker-in-an-answer
    title: A result marker inside the JSON is escaped
    spec: hardened#answers-and-transcripts
    provider: {do: [reply: __AGENT_RESULT__ and __COMMAND_RESULT__]}
    expect:
      stdout: {$contains: '"finalText":"\u005f_AGENT_RESULT__ and \u005f_COMMAND_RESULT__"'}
      result: {finalText: __AGENT_RESULT__ and __COMMAND_RESULT__}
  - id: thread-of-a-failed-turn
    title: A failed turn keeps its thread
    spec: hardened#threads
    provider: {do: [begin, fail: No such model]}
    expect: {exitCode: 1, files: {state/agents/providers/codex.json: {json: {threadId: thread-1}}}}
  - id: one-clear-line
    title: A failure is one line with the provider's message, and no stack trace or raw event
    spec: hardened#clear-errors
    flags: --provider opencode
    provider: {do: [replay: opencode/http-401]}
    expect: {exitCode: 1, stderr: {$regex: '\A[^\n]*mock says 401[^\n]*\n\Z', $lacks: responseHeaders}}
  - id: exit-before-reading
    title: A CLI that exits before reading a long prompt is reported by its own error
    spec: hardened#clear-errors
    message: <1000000*x>
    provider: {beforeReading: [stderr: "config.toml is invalid\n", exit: 1]}
    expect: {exitCode: 1, stderr: {$contains: config.toml is invalid, $lacks: [EPIPE, Broken pipe]}}
  - id: claude-start-up-error
    title: Claude's stderr is kept when it fails at start-up
    spec: hardened#clear-errors
    flags: --provider claude
    provider: {do: [replay: claude/invalid-schema]}
    expect: {exitCode: 1, stderr: {$contains: --json-schema}}
  - id: claude-retries
    title: A retry by Claude is a warning
    spec: hardened#clear-errors
    flags: --provider claude
    provider:
      do:
        - emit: {type: system, subtype: api_retry, attempt: 1, max_retries: 10, retry_delay_ms: 500, error_status: 401, error: authentication_failed}
        - reply: Done
    expect: {warnings: [{$contains: "401"}], result: {transcript: Done}}
  - id: claude-server-fails
    title: An MCP server that Claude cannot connect to is a warning
    spec: hardened#clear-errors
    flags: --provider claude
    provider:
      do:
        - emit: {type: system, subtype: init, mcp_servers: [{name: tickets, status: failed}, {name: files, status: connected}]}
        - reply: Done
    expect: {warnings: [{$contains: tickets}], result: {finalText: Done}}
  - id: codex-thread-is-gone
    title: A Codex thread that no longer exists gives one fresh start, with a warning
    spec: hardened#threads
    then:
      - provider: {whenResumed: [replay: codex/stale-thread]}
        expect: &fresh {calls: [{thread: thread-1}, {thread: ""}], result: {threadId: thread-3, finalText: "r:Hello"}, warnings: {$length: 1}}
  - id: claude-thread-is-gone
    title: A Claude conversation that no longer exists gives one fresh start, with a warning
    spec: hardened#threads
    flags: --provider claude
    then: [{flags: --provider claude, provider: {whenResumed: [replay: claude/stale-thread]}, expect: *fresh}]
  - id: opencode-thread-is-gone
    title: An OpenCode session that no longer exists gives one fresh start, with a warning
    spec: hardened#threads
    flags: --provider opencode
    then: [{flags: --provider opencode, provider: {whenResumed: [replay: opencode/stale-thread]}, expect: *fresh}]
  - id: claude-new-system-prompt
    title: Claude is told not to keep a resumed conversation's first system prompt
    spec: hardened#threads
    flags: --provider claude
    files:
      state/agents/providers/claude.json: {json: {provider: claude, threadId: earlier}}
      state/agents/system-prompts/system-prompt.txt: New rules.
    expect: {calls: [{thread: earlier, keepsFirstSystemPrompt: false}]}
  - id: answer-breaks-the-schema
    title: An answer that breaks the schema is the same result, with a warning that names the violation
    spec: hardened#schemas
    flags: --output-schema-file schema.json
    files: {schema.json: {json: {type: object, properties: {count: {type: integer}}, required: [count], additionalProperties: false}}}
    provider: {do: [reply: '{"count":"many"}']}
    expect: {result: {finalText: '{"count":"many"}'}, warnings: [{$contains: count}]}
  - id: codex-wants-a-strict-schema
    title: A schema that Codex refuses is retried in a strict form, and the answer mapped back
    spec: hardened#schemas
    flags: --output-schema-file schema.json
    files: {schema.json: {json: {type: object, properties: {count: {type: integer}, note: {type: string}}, required: [count]}}}
    provider:
      whenSchemaIsLoose:
        - begin
        - fail: >-
            {"type": "error", "error": {"type": "invalid_request_error", "code": "invalid_json_schema", "message":
            "Invalid schema for response_format 'codex_output_schema': In context=(), 'additionalProperties' is
            required to be supplied and to be false.", "param": "text.format.schema"}, "status": 400}
      do: [reply: '{"count":2,"note":null}']
    expect:
      calls: [{schema: {required: [count]}}, {schema: {additionalProperties: false, required: {$unordered: [count, note]}}}]
      result: {finalText: '{"count":2}'}
