defaults:
  spec: later-host#prompt-in-frames
  command: prompt --provider codex --message-file message.txt <roots>
  env: {AGENT_COMPOSE_RUNTIME_OUTPUT: frames}
  message: Hello
cases:
  - id: turn
    title: A turn is a start, agent events, a completed turn and a result
    providers: [codex, claude, gemini, opencode, pi]
    flags: --provider <provider>
    provider: {do: [reply: Done.]}
    expect:
      result: null
      frames:
        $includes:
          - {v: 1, seq: 0, type: started, provider: <provider>}
          - {type: agent_event, event: {kind: text_delta, text: Done.}}
          - &completed {type: agent_turn_completed, provider: <provider>, threadId: thread-1, finalText: Done.,
                        finalTextSource: provider_message, transcript: Done., stderr: ""}
        $last: {<<: *completed, type: result}
  - id: failure
    title: A failure ends in an error frame, and exits 1
    provider: {do: [begin, fail: No such model]}
    expect:
      exitCode: 1
      stdout: {$lacks: [agent_turn_completed, '"type":"result"']}
      frames: {$last: {type: error, code: prompt_failed, message: {$contains: No such model}}}
  - id: failure-before-the-turn
    title: A failure before any provider starts is an error frame too
    flags: --message-file absent.txt
    expect: {exitCode: 1, calls: [], frames: {$last: {type: error, code: prompt_failed, message: {$contains: absent.txt}}}}
  - id: cancelled
    title: Events come while the turn runs, and a cancelled turn ends in a result
    message: HOLD
    steps: [wait: {calls: [{}]}, within: 10, wait: {frames: {$includes: [{event: {text: Partial}}]}}, signal: SIGTERM]
    expect: {frames: {$last: {type: result, stopReason: cancelled, finalText: Partial}}, survivors: []}
  - id: unknown-form
    title: Another value is an error, and starts nothing
    env: {AGENT_COMPOSE_RUNTIME_OUTPUT: json}
    expect: {exitCode: 1, stdout: "", calls: [], stderr: {$contains: AGENT_COMPOSE_RUNTIME_OUTPUT}}
  - id: not-inherited
    title: The provider does not inherit the form of output
    env: {AGENT_COMPOSE_RUNTIME_EVENTS: neutral}
    expect: {calls: [{env: {AGENT_COMPOSE_RUNTIME_OUTPUT: {$absent: true}, AGENT_COMPOSE_RUNTIME_EVENTS: {$absent: true}}}]}
