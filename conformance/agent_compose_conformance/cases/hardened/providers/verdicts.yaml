anchors:
  - &claude-says-first {type: assistant, message: {content: [{type: text, text: "First half, "}]}}
  - &gemini-tool {type: tool_use, tool_name: run_shell_command, tool_id: c1}
  - &gemini-output {type: tool_result, tool_id: c1, status: success, output: ""}
  - &opencode-tool {type: tool_use, part: {messageID: msg_1, tool: bash, state: {status: completed, output: 41 rows}}}
  - &opencode-tool-step {type: step_finish, part: {messageID: msg_1, reason: tool-calls}}
defaults:
  spec: hardened#failures-are-failures
  command: prompt --provider codex --message-file message.txt <roots>
  message: Hello
cases:
  - id: claude-blocked-prompt
    title: A prompt that a hook of Claude blocks is a failure, although the result says success
    flags: --provider claude
    provider:
      do:
        - begin
        - emit: {type: system, subtype: informational, content: Blocked by hook, prevent_continuation: true}
        - emit: {type: result, subtype: success, is_error: false, num_turns: 0, result: Blocked by hook}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: Blocked by hook}}
  - id: claude-stopped-at-a-tool
    title: A turn that a hook of Claude stops at a tool call is a failure
    flags: --provider claude
    provider:
      do:
        - begin
        - say: I will look.
        - emit: {type: result, subtype: success, is_error: false, result: "", stop_reason: tool_use, terminal_reason: hook_stopped}
    expect: {exitCode: 1, stdout: "", calls: [{}]}
  - id: gemini-loop
    title: Gemini stopping a model that loops is a failure, although the result says success
    flags: --provider gemini
    provider:
      do:
        - begin
        - emit: *gemini-tool
        - emit: *gemini-output
        - emit: {type: error, severity: warning, message: "Loop detected, stopping execution"}
        - finish
    expect: {exitCode: 1, stdout: "", stderr: {$contains: Loop detected}}
  - id: opencode-ends-at-a-tool
    title: OpenCode exiting 0 after a step that ran a tool is a failure
    flags: --provider opencode
    provider: {do: [begin, say: I will look., emit: *opencode-tool, emit: *opencode-tool-step]}
    expect: {exitCode: 1, stdout: "", calls: [{}]}
  - id: opencode-compacts
    title: An overflow that OpenCode mends by compacting is no failure, although it exits 1
    flags: --provider opencode
    provider:
      do:
        - emit: {type: error, error: {name: ContextOverflowError, data: {message: Prompt is too long}}}
        - begin
        - say: A summary.
        - finish
        - reply: Done
        - exit: 1
    expect: {result: {finalText: Done}}
  - id: claude-continues
    title: A reply that Claude continues after the output limit is whole
    spec: hardened#answers-and-transcripts
    flags: --provider claude
    provider:
      do:
        - begin
        - emit: *claude-says-first
        - emit: {type: stream_event, event: {type: message_delta, delta: {stop_reason: max_tokens}}}
        - say: second half.
        - finish
    expect: {result: {finalText: "First half, second half."}}
  - id: gemini-notices
    title: The start-up notices of a cancelled Gemini are not its answer
    spec: hardened#answers-and-transcripts
    flags: --provider gemini
    provider: {do: [stderr: "YOLO mode is enabled.\n", begin, hang]}
    steps: [wait: {stderr: {$contains: YOLO}}, signal: SIGTERM]
    expect: {result: {stopReason: cancelled, finalText: "", finalTextSource: none}}
  - id: silent-turn
    title: A turn of a stream that says nothing does not repeat the answer before it
    spec: hardened#streams
    command: stream
    stdin:
      - {v: 1, seq: 0, type: start, provider: codex, stateRoot: <state>, workspace: <workspace>, home: <home>}
      - {v: 1, seq: 1, type: human_message, message: one}
      - {v: 1, seq: 2, type: human_message, message: two}
    provider: {when: {two: [begin, finish]}}
    expect:
      frames:
        $includes:
          - {type: agent_turn_completed, finalText: "r:one"}
          - {type: agent_turn_completed, finalText: "", finalTextSource: none}
  - id: refused-thread
    title: A thread that the API refuses before it has completed a turn is not resumed
    spec: hardened#threads
    provider: {do: [begin, fail: "unexpected status 400 Bad Request: an item of the input was rejected"]}
    expect: {exitCode: 1}
    then: [{provider: {do: [reply: Done]}, expect: {calls: [{thread: ""}], warnings: [{$contains: thread-1}]}}]
