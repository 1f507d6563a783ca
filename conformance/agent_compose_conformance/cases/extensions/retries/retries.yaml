defaults:
  spec: extensions#retries
  command: workflow --script-file flow.js <roots> --retries 1
  script: return agent("a").catch(error => error.kind)
cases:
  - id: second-try
    title: A transient failure is tried again in the same thread
    providers: [codex, claude, gemini, opencode, pi]
    flags: --provider <provider>
    provider: {do: &busy [begin, fail: unexpected status 503 Service Unavailable], whenResumed: [reply: Done]}
    expect: {calls: [{thread: ""}, {thread: thread-1}], result: {result: Done, agents: [{status: done}]}}
  - id: used-up
    title: The tries run out, and an agent's own number wins
    script: 'await agent("a", { retries: 0 }).catch(() => {}); return agent("b").catch(error => error.kind)'
    provider: {do: *busy}
    expect: {calls: [{prompt: a}, {prompt: b}, {}], result: {result: transient}}
  - id: lasting-failure
    title: A failure that would come again is not tried again
    script: await agent("FAIL").catch(() => {}); return agent("b").catch(error => error.kind)
    provider: {do: [replay: codex/http-401]}
    expect: {calls: [{prompt: FAIL}, {prompt: b}], result: {result: authentication}}
