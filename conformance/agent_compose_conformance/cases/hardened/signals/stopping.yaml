defaults:
  spec: hardened#stopping
  command: prompt --provider codex --message-file message.txt <roots>
  message: HOLD
  env: {AGENT_COMPOSE_INTERNAL_EXECUTION_READY_FILE: <root>/ready}
  expect: {survivors: [], files: {ready: null}}
cases:
  - id: sigint
    title: SIGINT cancels as SIGTERM does
    steps: [wait: &partial {stderr: {$contains: Partial}}, signal: SIGINT]
    expect: &cancelled {result: {stopReason: cancelled, threadId: thread-1}}
  - id: sighup
    title: SIGHUP cancels as SIGTERM does
    steps: [wait: *partial, signal: SIGHUP]
    expect: *cancelled
  - id: provider-ignores-signals
    title: A CLI that ignores signals is killed, however often SIGTERM is repeated
    provider: {when: {HOLD: [deafen, begin, say: Partial, hang]}}
    steps: [wait: *partial, signal: SIGTERM, signal: SIGTERM, within: 4]
    expect: *cancelled
  - id: tool-in-its-own-session
    title: A cancellation ends a tool that runs in a session of its own
    provider: {when: {HOLD: [spawn: {name: tool, ownSession: true}, begin, say: Partial, hang]}}
    steps: [wait: *partial, signal: SIGTERM, within: 4]
    expect: *cancelled
  - id: timeout-ends-every-descendant
    title: An agent's timeout ends a CLI that ignores signals, and its tool
    command: workflow --script-file flow.js <roots>
    script: 'return agent("HOLD", { timeoutMs: 2500 }).catch(error => error.message)'
    provider: {when: {HOLD: [deafen, spawn: {name: tool, ownSession: true}, begin, hang]}}
    steps: [wait: {calls: [{}]}, within: 7]
    expect: {result: {result: workflow agent timed out after 2500ms}}
  - id: busy-loop
    title: A script that spins after an await is aborted
    command: workflow --script-file flow.js <roots>
    script: await agent("first"); for (;;) {}
    steps: [wait: {eventTypes: {$includes: [agent_end]}}, signal: SIGTERM, within: 4]
    expect: {result: {status: aborted}}
  - id: abort-is-caught
    title: A script that catches the abort is still aborted
    command: workflow --script-file flow.js <roots>
    script: return agent("HOLD").catch(() => "carried on")
    steps: [wait: {calls: [{}]}, signal: SIGTERM, within: 4]
    expect: {result: {status: aborted}}
