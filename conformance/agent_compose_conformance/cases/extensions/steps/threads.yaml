defaults:
  spec: extensions#named-threads
  command: workflow --script-file flow.js <roots> --concurrency 4
cases:
  - id: one-conversation
    title: The agents of a thread take turns in it, and another thread starts afresh
    providers: [codex, claude, gemini, opencode]
    flags: --provider <provider>
    script: |
      await Promise.all([agent("a", { thread: "one" }), agent("b", { thread: "one" })])
      return agent("c", { thread: "two" })
    expect:
      peakAgents: 1
      calls: [{prompt: {$endsWith: a}, thread: ""}, {prompt: {$endsWith: b}, thread: thread-1}, {thread: ""}]
  - id: one-provider
    title: A thread keeps to its provider
    script: 'await agent("a", { thread: "one" }); return agent("b", { thread: "one", provider: "claude" }).catch(() => "refused")'
    expect: {result: {result: refused}, calls: [{}]}
