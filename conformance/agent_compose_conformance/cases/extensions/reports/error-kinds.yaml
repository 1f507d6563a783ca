defaults:
  spec: extensions#error-kinds
  command: workflow --script-file flow.js <roots> --concurrency 1
cases:
  - id: recorded-401
    title: A recorded 401 is of the kind authentication
    providers: [codex, claude, gemini, opencode, pi]
    flags: --provider <provider>
    script: return agent("a").catch(error => error.kind)
    provider: {do: [replay: <provider>/http-401]}
    expect: {result: {result: authentication, agents: [{error: {kind: authentication}}]}}
  - id: other-kinds
    title: An overload, spent credit, a wrong answer, a timeout and an unknown cause each have their kind
    script: |
      const calls = [agent("busy"), agent("broke"), agent("wrong", { schema: { type: "object" } }), agent("HOLD", { timeoutMs: 200 }), agent("FAIL")]
      return Promise.all(calls.map(call => call.catch(error => error.kind)))
    provider:
      do: [reply: Sorry.]
      when:
        busy: [begin, fail: unexpected status 503 Service Unavailable]
        broke: [begin, fail: "Quota exceeded. Check your plan and billing details."]
    expect: {result: {result: [transient, quota, invalid_answer, other, other]}}
  - id: three-refusals
    title: After three refusals the provider is not started again
    script: return parallel([1, 2, 3, 4, 5].map(() => () => agent("a")))
    provider: {do: [replay: codex/http-401]}
    expect: {calls: {$length: 3}, result: {result: [null, null, null, null, null]}}
