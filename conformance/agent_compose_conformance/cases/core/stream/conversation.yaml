anchors:
  - &codex {v: 1, seq: 0, type: start, provider: codex, stateRoot: <state>, workspace: <workspace>, home: <home>}
  - &claude {<<: *codex, provider: claude}
  - &one {v: 1, seq: 1, type: human_message, message: one}
  - &two {v: 1, seq: 2, type: human_message, message: two}
defaults:
  spec: stream#turns
  command: stream
cases:
  - id: started
    title: A start is answered at once, and starts no provider
    spec: stream#starting
    stdin: [{<<: *claude, provider: claude-code}]
    steps: [wait: {frames: [{v: 1, seq: 0, type: started, provider: claude, threadId: ""}]}, close: stdin]
    expect: {calls: [], frames: [{}, {type: result, provider: claude, stopReason: eof}]}
  - id: stored-thread
    title: started names the thread that the first turn resumes
    spec: stream#starting
    files: {state/agents/providers/claude.json: {json: {provider: claude, threadId: earlier}}}
    stdin: [*claude, *one]
    expect: {frames: {$includes: [{type: started, threadId: earlier}]}, calls: [{thread: earlier}]}
  - id: stored-thread-of-another-context
    title: started names no Codex thread whose fingerprint does not match
    spec: stream#starting
    files: {state/agents/providers/codex.json: {json: {provider: codex, threadId: earlier}}}
    stdin: [*codex, *one]
    expect: {frames: {$includes: [{type: started, threadId: ""}]}, calls: [{thread: ""}]}
  - id: settings
    title: The context, workspace, model and schema of the start reach the provider
    spec: stream#starting
    files: {state/agents/system-prompts/system-prompt.txt: Be brief., schema.json: '{"type": "string"}'}
    stdin: [{<<: *codex, model: m1, outputSchemaFile: <root>/schema.json}, *one]
    expect: {calls: [{system: "## Agent Identity\n\nBe brief.", cwd: <workspace>, model: m1, schema: {type: string}}]}
  - id: started-twice
    title: A second start is an error, and the first stays in force
    spec: stream#starting
    stdin: [*codex, {<<: *claude, seq: 1}, *two]
    expect:
      frames: {$includes: [{type: error, message: stream has already been started, inputSeq: 1}]}
      calls: [{provider: codex}]
  - id: gemini
    title: Gemini holds a conversation, or is refused at the start
    spec: stream#starting
    stdin: [{<<: *codex, provider: gemini}, *one, *two]
    expect:
      either:
        - calls: []
          frames:
            $anyOf:
              - - &refused {type: error, code: unsupported_provider, provider: gemini, message: interactive stream is not supported for provider gemini}
              - [*refused, &not-started {type: error, message: stream has not been started}, *not-started]
        - calls: [{prompt: one, thread: ""}, {prompt: two, thread: thread-1}]
          frames:
            $includes:
              - {type: started, provider: gemini, threadId: ""}
              - {event: {type: output, provider: gemini, text: "r:one"}}
              - {type: agent_turn_completed, threadId: thread-1, finalText: "r:one"}
              - {type: agent_turn_completed, threadId: thread-1, finalText: "r:two"}
            $last: {type: result, provider: gemini, threadId: thread-1, stopReason: eof, transcript: "r:one\nr:two"}
  - id: unknown-provider
    title: After a start that failed, another can follow
    spec: stream#starting
    stdin: [{<<: *codex, provider: llama}, {<<: *codex, seq: 1}]
    expect: {frames: [{type: error, message: {$startsWith: 'unsupported provider "llama"'}}, {type: started}, {type: result}]}
  - id: codex-events
    title: Codex's events are passed on untouched, unknown fields and all
    stdin: [*codex, *one]
    provider: {do: [begin, emit: &novel {type: item.completed, item: {id: m, type: agent_message, text: Hi, mood: [1]}}, finish]}
    expect:
      frames:
        - {type: started}
        - {type: agent_event, event: {$equals: {type: thread.started, thread_id: thread-1}}}
        - {type: agent_event, event: {type: turn.started}}
        - {type: agent_event, event: {$equals: *novel}}
        - {type: agent_event, event: {type: turn.completed}}
        - {type: agent_turn_completed, provider: codex, threadId: thread-1, finalText: Hi, finalTextSource: provider_message}
        - {type: result}
      files: {state/agents/providers/codex.json: {json: {threadId: thread-1, systemContextHashVersion: 1}}}
  - id: claude-output
    title: Claude's transcript comes as output events, and not on stderr
    stdin: [*claude, *one]
    expect:
      stderr: {$lacks: "r:one"}
      frames:
        - {type: started}
        - {type: agent_event, event: {type: output, provider: claude, text: "r:one"}}
        - {type: agent_turn_completed, provider: claude, threadId: thread-1, finalText: "r:one", stopReason: end_turn}
        - {type: result}
  - id: codex-second-turn
    title: A second Codex turn resumes the thread, and the transcript spans both
    stdin: [*codex, *one]
    steps:
      - wait: &first-turn {frames: {$includes: [{type: agent_turn_completed}]}}
      - check: {files: {state/agents/providers/codex.json: {json: {threadId: thread-1}}}}
      - send: *two
      - close: stdin
    expect:
      calls: [{prompt: one, thread: ""}, {prompt: two, thread: thread-1}]
      frames: {$last: {type: result, threadId: thread-1, finalText: "r:two", transcript: "r:one\nr:two"}}
  - id: opencode-second-turn
    title: OpenCode holds a conversation
    stdin: [{<<: *codex, provider: opencode}, *one, *two]
    expect:
      calls: [{prompt: one, thread: ""}, {prompt: two, thread: thread-1}]
      frames:
        $includes:
          - {event: {type: output, provider: opencode, text: "r:one"}}
          - {type: agent_turn_completed, finalText: "r:one", stopReason: stop}
          - {type: agent_turn_completed, finalText: "r:two"}
  - id: pi-second-turn
    title: Pi holds a conversation
    stdin: [{<<: *codex, provider: pi}, *one, *two]
    expect:
      calls: [{prompt: one, thread: ""}, {prompt: two, thread: thread-1}]
      frames:
        $includes:
          - {event: {type: output, provider: pi, text: "r:one"}}
          - {type: agent_turn_completed, finalText: "r:one", stopReason: completed}
          - {type: agent_turn_completed, finalText: "r:two"}
  - id: line-ends-stay
    title: The transcript keeps CRLF, and gets no newline between turns where it has one
    stdin: [*claude, {<<: *one, message: "SAY:a\r\n"}, {<<: *two, message: "SAY:b"}]
    expect: {frames: {$last: {transcript: "a\r\nb"}}}
  - id: text-field
    title: A message may come as text, and be long
    stdin: [*codex, {v: 1, seq: 1, type: human_message, text: <100000*é>}]
    provider: {do: [reply: Read.]}
    expect: {calls: [{prompt: <100000*é>}]}
  - id: no-message
    title: A message frame needs a message
    stdin: [*codex, {v: 1, seq: 1, type: human_message}]
    expect: {frames: [{}, {type: error, message: human_message frame requires message, inputSeq: 1}, {}], calls: []}
  - id: failed-turn
    title: A turn that fails is an error frame, and the next turn runs
    stdin: [*claude, *one, *two]
    provider: {when: {one: [begin, fail: No such model]}}
    expect:
      frames:
        $includes:
          - {type: error, code: runtime_stream_error, message: {$contains: No such model}, inputSeq: 1}
          - {type: agent_turn_completed, finalText: "r:two"}
  - id: eof
    title: eof waits for the turn before it, and gives the agent's result
    spec: stream#ending
    stdin: [*codex, *one, {v: 1, seq: 2, type: eof}]
    expect:
      frames:
        $last: {type: result, provider: codex, threadId: thread-1, stopReason: eof, finalText: "r:one",
                finalTextSource: provider_message, transcript: "r:one"}
  - id: eof-with-stdin-open
    title: After eof the runtime exits, although its stdin is still open
    spec: stream#ending
    stdin: [*codex]
    steps: [wait: {frames: [{type: started}]}, send: {v: 1, seq: 1, type: eof}]
    expect: {frames: [{}, {type: result, stopReason: eof}]}
  - id: cancel-between-turns
    title: cancel between turns gives the cancelled result
    spec: stream#ending
    stdin: [*codex, *one]
    steps: [wait: *first-turn, send: {v: 1, seq: 2, type: cancel}, close: stdin]
    expect: {frames: {$last: {type: result, stopReason: cancelled, finalText: "r:one"}}}
  - id: sigterm-between-turns
    title: SIGTERM between turns gives the cancelled result
    spec: stream#ending
    stdin: [*codex, *one]
    steps: [wait: *first-turn, signal: SIGTERM, wait: &cancelled {frames: {$last: {type: result, stopReason: cancelled}}}, close: stdin]
    expect: *cancelled
  - id: sigterm-in-a-turn
    title: SIGTERM in a turn stops the provider, and gives the cancelled result
    spec: stream#ending
    stdin: [*codex, {<<: *one, message: HOLD}]
    steps: [wait: {stdout: {$contains: Partial}}, signal: SIGTERM, wait: *cancelled, close: stdin]
    expect: {frames: {$last: {threadId: thread-1, transcript: Partial}}, survivors: []}
  - id: home-of-the-start
    title: The start's home wins over HOME, and a message is not trimmed
    spec: stream#starting
    providers: [codex, claude, pi]
    env: {HOME: <root>/login}
    stdin: [{<<: *codex, provider: <provider>}, {<<: *one, message: " one\n"}]
    expect: {calls: [{folders: {$unordered: [<state>, <home>, <runtime>]}, prompt: " one\n"}]}
    only: {pi: {expect: {calls: [{env: {HOME: <home>}, sessionFolder: <state>/agents/providers/pi/sessions}]}}}
  - id: roots-from-the-environment
    title: A start without a workspace or a home takes them from the environment
    spec: cli#paths
    env: {WORKSPACE: <workspace>, AGENT_COMPOSE_WORKSPACE: <root>/decoy}
    stdin: [{v: 1, seq: 0, type: start, provider: codex, stateRoot: state, workspace: ""}, *one]
    expect: {calls: [{cwd: <workspace>, model: "", folders: {$unordered: [<state>, <home>, <runtime>]}}]}
  - id: servers-and-schema
    title: Claude gets the MCP servers and the schema in a stream too
    spec: stream#starting
    files:
      state/agents/mcp/config.json: {json: {mcp_servers: {files: {type: local, command: serve}}}}
      schema.json: '{"type": "object"}'
    stdin: [{<<: *claude, outputSchemaFile: <root>/schema.json}, {<<: *one, message: 'SAY:{"n": 1}'}]
    expect: {calls: [{servers: {files: {command: serve}}, schema: {type: object}}], frames: {$last: {finalText: '{"n":1}'}}}
  - id: no-provider
    title: A start has no default provider
    spec: stream#starting
    stdin: [{v: 1, seq: 0, type: start, stateRoot: <state>}]
    expect: {frames: [{type: error, message: {$startsWith: provider is required}, inputSeq: 0}]}
  - id: changed-context
    title: A stream stores Codex's fingerprint, and warns when it no longer matches
    spec: prompt#the-codex-fingerprint
    files: {state/agents/system-prompts/system-prompt.txt: Be brief.}
    stdin: [*codex, *one]
    expect: {files: {state/agents/providers/codex.json: {json: {systemContextHash: {$sha256: "## Agent Identity\n\nBe brief."}}}}}
    then:
      - files: {state/agents/system-prompts/system-prompt.txt: New rules.}
        stdin: [*codex, *one]
        expect: {calls: [{thread: ""}], warnings: [system context changed; started a new Codex thread]}
  - id: no-answer
    title: A turn with only transcript has it as its final text, and Codex's turn has no stop reason
    stdin: [*codex, *one]
    provider: {do: [begin, emit: {type: item.completed, item: {id: r, type: reasoning, text: Thoughts}}, finish]}
    expect:
      frames:
        $includes:
          - {type: agent_turn_completed, finalText: Thoughts, finalTextSource: transcript_fallback, stopReason: {$absent: true}}
          - {type: result, finalText: Thoughts, finalTextSource: transcript_fallback}
  - id: no-turn
    title: A stream that ends before any turn has an empty result, with the stored thread
    spec: stream#ending
    files: {state/agents/providers/claude.json: {json: {provider: claude, threadId: earlier}}}
    stdin: [*claude, {v: 1, seq: 1, type: cancel}]
    expect: {frames: [{}, {type: result, threadId: earlier, stopReason: cancelled, finalText: "", finalTextSource: none, transcript: ""}]}
  - id: stderr-of-the-provider
    title: What the provider writes to stderr is an output event too
    providers: [opencode, pi]
    stdin: [{<<: *codex, provider: <provider>}, *one]
    provider: {do: [stderr: "Migrating\n", echo]}
    expect: {frames: {$includes: [{event: {type: output, provider: <provider>, text: "Migrating\n"}}], $last: {stderr: ""}}}
    only: {pi: {expect: {frames: {$last: {stderr: "Migrating\n"}}}}}
  - id: empty-or-no-text
    title: An empty message is a turn, and one that is no text is an error
    stdin: [*claude, {<<: *one, message: "", text: not this}, {<<: *two, message: 5}]
    expect: {calls: [{prompt: ""}], frames: {$includes: [{type: error, message: human_message frame requires message, inputSeq: 2}]}}
  - id: answer-is-not-carried-over
    title: A turn with no answer does not give the last turn's as its own
    providers: [codex, claude, opencode, pi]
    stdin: [{<<: *codex, provider: <provider>}, *one, *two]
    provider: {whenResumed: [begin, finish]}
    expect:
      frames:
        $includes:
          - {type: agent_turn_completed, finalText: "r:one", finalTextSource: provider_message}
          - {type: agent_turn_completed, finalTextSource: {$anyOf: [transcript_fallback, none]}}
