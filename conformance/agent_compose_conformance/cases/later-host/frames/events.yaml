anchors:
  - &start {v: 1, seq: 0, type: start, provider: <provider>, stateRoot: <state>, workspace: <workspace>, home: <home>}
  - &one {v: 1, seq: 1, type: human_message, message: one}
defaults:
  spec: later-host#agent-events
  command: stream
  env: {AGENT_COMPOSE_RUNTIME_EVENTS: neutral}
  stdin: [*start, *one]
cases:
  - id: recorded-command
    title: A recorded command is a call and a result, and the answer is text
    providers: [codex, claude, gemini, opencode, pi]
    provider: {do: [replay: <provider>/tool]}
    only: {codex: {provider: {do: [replay: codex/shell]}}, claude: {provider: {do: [replay: claude/shell]}}}
    expect:
      stdout: {$lacks: ['"type":"output"', '"type":"item.']}
      frames:
        $includes:
          - event: {kind: tool_call, toolKind: execute, id: {$regex: \S}, name: {$regex: \S}}
          - event: {kind: tool_result, ok: true, output: {$contains: tool-}}
          - event: {kind: text_delta, text: {$endsWith: mock.}}
          - type: agent_turn_completed
  - id: thinking-and-usage
    title: Thinking is not text, and a usage event leaves the cached tokens out of its input
    providers: [codex]
    provider:
      do:
        - begin
        - emit: {type: item.completed, item: {id: r, type: reasoning, text: Hmm}}
        - say: Done
        - emit: {type: turn.completed, usage: {input_tokens: 100, cached_input_tokens: 30, output_tokens: 7}}
    expect:
      frames:
        $includes:
          - event: {kind: reasoning_delta, text: Hmm}
          - event: {kind: text_delta, text: Done}
          - event: {kind: usage, inputTokens: 70, cachedTokens: 30, outputTokens: 7}
  - id: answer-that-was-not-streamed
    title: An answer that only the result holds still comes as text
    providers: [claude]
    provider: {do: [emit: {type: result, subtype: success, session_id: s, structured_output: {n: 7}}]}
    expect: {frames: {$includes: [event: {kind: text_delta, text: '{"n":7}'}]}}
  - id: text-without-the-variable
    title: The original's events mark the agent's text in every turn
    providers: [codex, claude, opencode, pi]
    env: {AGENT_COMPOSE_RUNTIME_EVENTS: null}
    stdin: [*start, *one, {v: 1, seq: 2, type: human_message, message: two}]
    expect:
      frames:
        $includes:
          - event: {type: {$regex: \S}, kind: text_delta, text: "r:one"}
          - event: {type: {$regex: \S}, kind: text_delta, text: "r:two"}
  - id: unknown-form
    title: Another value is an error
    env: {AGENT_COMPOSE_RUNTIME_EVENTS: raw}
    stdin: []
    expect: {exitCode: 1, stdout: "", stderr: {$contains: AGENT_COMPOSE_RUNTIME_EVENTS}}
