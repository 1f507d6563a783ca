defaults:
  spec: prompt#cancellation
  command: prompt --provider codex --message-file message.txt <roots>
  message: Hello
cases:
  - id: codex
    title: SIGTERM stops Codex, and its last whole message and thread are kept
    provider: {do: [replay: codex/interrupted]}
    steps: [wait: {stderr: {$contains: First part.}}, signal: SIGTERM]
    expect:
      result: {stopReason: cancelled, finalText: First part., finalTextSource: provider_message}
      files: {state/agents/providers/codex.json: {json: {threadId: 01a2ab9e-85d3-7750-9bfd-21922b15eb49}}}
      survivors: []
  - id: claude
    title: SIGTERM stops Claude, and its partial text and session are kept
    flags: --provider claude
    provider: {do: [replay: claude/interrupted]}
    steps: [wait: {stderr: {$contains: Partial}}, signal: SIGTERM]
    expect:
      result: {stopReason: cancelled, finalText: Partial, finalTextSource: transcript_fallback}
      files: {state/agents/providers/claude.json: {json: {threadId: 9714520e-b409-4361-a9ba-91e2b74db1ac}}}
      survivors: []
  - id: gemini
    title: SIGTERM stops Gemini, and its partial text is kept
    flags: --provider gemini
    message: HOLD
    steps: [wait: {stderr: {$contains: Partial}}, signal: SIGTERM]
    expect: {result: {stopReason: cancelled, finalText: {$endsWith: Partial}}, survivors: []}
  - id: opencode
    title: SIGTERM stops OpenCode, and its text and session are kept
    flags: --provider opencode
    provider: {do: [replay: opencode/interrupted-tool]}
    steps: [wait: {stderr: {$contains: Let me check.}}, signal: SIGTERM]
    expect:
      result: {stopReason: cancelled, finalText: Let me check., finalTextSource: transcript_fallback}
      files: {state/agents/providers/opencode.json: {json: {threadId: ses_d545e0904ffe5zwqxxCVe7leDt}}}
      survivors: []
  - id: pi
    title: SIGTERM stops Pi, and its partial text and session are kept
    flags: --provider pi
    provider: {do: [replay: pi/interrupted]}
    steps: [wait: {stderr: {$contains: Partial t0}}, signal: SIGTERM]
    expect:
      result: {stopReason: cancelled, finalText: Partial t0, finalTextSource: transcript_fallback}
      files: {state/agents/providers/pi.json: {json: {threadId: 01a2ab9f-07f1-7cab-a4b2-4642c89cbeee}}}
      survivors: []
  - id: before-any-event
    title: A turn cancelled before its first event has an empty result
    provider: {do: [hang]}
    steps: [wait: {calls: [{}]}, signal: SIGTERM]
    expect:
      result: {stopReason: cancelled, threadId: "", finalText: "", finalTextSource: none}
      files: {state/agents/providers/codex.json: null}
  - id: ready-file
    title: The ready file holds the pid, privately, while the runtime runs
    spec: prompt#the-ready-file
    env: &ready {AGENT_COMPOSE_INTERNAL_EXECUTION_READY_FILE: <root>/run/deep/ready}
    provider: {do: [wait: seen, reply: Done]}
    steps:
      - wait: {calls: [{}], files: {run/deep/ready: {text: {$same: pid}, mode: "0600"}}}
      - open: seen
    expect: {result: {finalText: Done}, files: {run/deep/ready: null}}
  - id: ready-means-stoppable
    title: SIGTERM as soon as the ready file is there gives a result
    spec: prompt#the-ready-file
    env: *ready
    provider: {do: [hang]}
    steps: [wait: {files: {run/deep/ready: {text: {$same: pid}}}}, signal: SIGTERM]
    expect: {result: {stopReason: cancelled}, files: {run/deep/ready: null}}
  - id: ready-file-taken-over
    title: A ready file that now holds another pid is left alone
    spec: prompt#the-ready-file
    env: *ready
    provider: {do: [shell: printf 0 > <root>/run/deep/ready, reply: Done]}
    expect: {result: {finalText: Done}, files: {run/deep/ready: {text: "0"}}}
  - id: ready-file-after-a-failure
    title: The ready file is removed after a failure too
    spec: prompt#the-ready-file
    env: *ready
    provider: {do: [wait: seen, begin, fail: failed]}
    steps: [wait: {files: {run/deep/ready: {}}}, open: seen]
    expect: {exitCode: 1, files: {run/deep/ready: null}}
  - id: ready-file-left-behind
    title: The ready file of an earlier runtime is replaced
    spec: prompt#the-ready-file
    env: *ready
    files: {run/deep/ready: "123456789012"}
    provider: {do: [wait: seen, reply: Done]}
    steps: [wait: {calls: [{}], files: {run/deep/ready: {text: {$same: pid}}}}, open: seen]
    expect: {result: {finalText: Done}, files: {run/deep/ready: null}}
