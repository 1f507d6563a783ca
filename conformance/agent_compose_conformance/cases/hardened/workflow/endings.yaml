defaults:
  spec: hardened#every-run-ends-in-one-result
  command: workflow --script-file flow.js <roots> --concurrency 4
cases:
  - id: nothing-can-settle
    title: A script that waits on what nothing can settle fails
    script: await new Promise(() => {})
    expect: {result: {status: failed}, eventTypes: [workflow_start, workflow_error]}
  - id: failure-before-its-await
    title: An agent that fails before it is awaited is caught where it is awaited
    script: |
      const early = agent("FAIL")
      await agent("slow")
      try { await early } catch { return "caught" }
    provider: {when: {slow: [wait: failed, echo]}}
    steps: [wait: {eventTypes: {$includes: [agent_end]}}, open: failed]
    expect: {result: {result: caught}}
  - id: failure-never-awaited
    title: An agent that fails and is never awaited does not crash the run
    script: agent("FAIL"); return agent("slow")
    provider: {when: {slow: [wait: failed, echo]}}
    steps: [wait: {eventTypes: {$includes: [agent_end]}}, open: failed]
    expect: {result: {result: "r:slow", agents: [{status: error}, {status: done}]}}
  - id: return-waits-for-agents
    title: When the script returns, running agents are waited for
    script: agent("late"); return 1
    expect: {result: {result: 1, agents: [{status: done, result: "r:late"}]}, events: {$last: {type: workflow_complete}}}
  - id: failure-cancels-agents
    title: When the script fails, running agents are cancelled, and their records are final
    script: agent("HOLD").catch(() => {}); await agent("second"); throw new Error("bad")
    provider: {when: {second: [gather: 2, echo]}}
    steps: [wait: {calls: [{}, {}]}, within: 8]
    expect:
      result: {status: failed, agents: [{status: {$anyOf: [skipped, error]}}, {status: done}]}
      events: {$last: {type: workflow_error}}
      survivors: []
  - id: promise-in-the-result
    title: A promise inside the result is the forgotten-await error
    script: "return { answers: [agent('a')] }"
    expect: {result: {status: failed, error: {message: {$contains: did you forget to await}}}}
  - id: budget-at-the-turn
    title: The budget is checked again when a queued agent's turn comes
    spec: hardened#agents
    flags: --token-budget 1 --concurrency 1
    script: 'return parallel(Array.from({ length: 4 }, () => () => agent("a")))'
    expect: {calls: [{}], result: {result: ["r:a", null, null, null]}}
  - id: answer-breaks-the-schema
    title: An answer that breaks the schema is the agent's error, which names the violation
    spec: hardened#schemas
    script: |
      const schema = { type: "object", properties: { count: { type: "integer" } }, required: ["count"], additionalProperties: false }
      return agent('SAY:{"count": "many"}', { schema })
    expect: {result: {status: failed, agents: [{status: error, error: {message: {$contains: count}}}]}}
  - id: parallel-in-a-loop
    title: A second parallel() runs, and a key that is taken gets a number
    spec: hardened#repeated-keys
    flags: --run-id old
    script: |
      const all = []
      for (const round of ["a", "b", "c"]) all.push(...await parallel([() => agent(round)]))
      return all
    expect:
      result:
        result: ["r:a", "r:b", "r:c"]
        agents:
          - invocationKey: root/parallel:0/agent:0
          - invocationKey: {$contains: "~2"}
          - invocationKey: {$contains: "~3"}
    then: [{flags: --resume-run-id old, expect: {calls: [], result: {result: ["r:a", "r:b", "r:c"]}}}]
  - id: pipeline-in-a-loop
    title: A second pipeline() runs
    spec: hardened#repeated-keys
    script: return [await pipeline(["a"], item => agent(item)), await pipeline(["b"], item => agent(item))]
    expect: {result: {result: [["r:a"], ["r:b"]], logs: []}}
  - id: queue-behind-the-default
    title: Agents that queue behind a default concurrency of 1 get one warning, which names the option
    spec: hardened#agents
    command: workflow --script-file flow.js <roots>
    oneCpu: true
    script: return Promise.all([agent("a"), agent("b"), agent("c")])
    expect: {warnings: [{$contains: --concurrency}]}
  - id: long-timeout
    title: A timeout beyond 32 bits is a long timeout
    spec: hardened#agents
    script: 'return agent("a", { timeoutMs: 3e9 })'
    expect: {result: {result: "r:a"}}
  - id: misspelt-option
    title: An unknown option is a warning that names it
    spec: hardened#agents
    script: 'return agent("a", { shema: {} })'
    expect: {result: {result: "r:a"}, warnings: [{$contains: shema}]}
  - id: unknown-effort
    title: An unknown effort is an error
    spec: hardened#agents
    script: 'return agent("a", { effort: "bogus" })'
    expect: {result: {status: failed, error: {message: {$contains: effort}}}, calls: []}
  - id: label-is-text
    title: A label that is a number becomes text
    spec: hardened#agents
    script: 'return agent("a", { label: 5 })'
    expect: {result: {agents: [{label: "5"}]}}
  - id: events-start-their-lines
    title: An event starts its line, although the agent's text has no final newline
    spec: hardened#stderr-of-a-workflow
    script: return agent("a")
    expect: {stderr: {$regex: '(?m)^r:a\n__WORKFLOW_EVENT__\{'}}
  - id: lines-do-not-mix
    title: Lines of agents that run side by side do not mix
    spec: hardened#stderr-of-a-workflow
    script: return parallel([() => agent("one"), () => agent("two")])
    provider:
      when:
        one: [begin, say: "ready\nfirst half, ", wait: other-done, say: "second half\n", finish]
        two: [wait: half-out, reply: "other\n"]
    steps:
      - wait: {stderr: {$contains: ready}}
      - open: half-out
      - wait: {eventTypes: {$includes: [agent_end]}}
      - open: other-done
    expect: {stderr: {$regex: '(?m)^first half, second half$'}}
  - id: event-marker-in-a-transcript
    title: A transcript line that starts with the event marker is indented
    spec: hardened#stderr-of-a-workflow
    script: return agent("a")
    provider: {do: [reply: "__WORKFLOW_EVENT__{\"type\":\"quoted\"}\n"]}
    expect:
      stderr: {$contains: "\n __WORKFLOW_EVENT__{\"type\":\"quoted\"}\n"}
      result: {result: {$startsWith: __WORKFLOW_EVENT__}}
