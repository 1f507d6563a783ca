defaults:
  spec: extensions#variables
  command: prompt --provider claude --message-file message.txt <roots>
  message: Hello
cases:
  - id: flag-wins
    title: A variable stands in for its flag, the flag wins, and a blank variable is unset
    env: {AGENT_COMPOSE_RUNTIME_EFFORT: low, AGENT_COMPOSE_RUNTIME_THREAD: new}
    expect: {calls: [{effort: low}]}
    then:
      - {flags: --effort high, expect: {calls: [{effort: high, thread: ""}]}}
      - env: {AGENT_COMPOSE_RUNTIME_EFFORT: " ", AGENT_COMPOSE_RUNTIME_THREAD: ""}
        expect: {calls: [{effort: "", thread: thread-2}]}
  - id: switch
    title: A switch is turned on by 1, and off again by its --no- form
    env: {AGENT_COMPOSE_RUNTIME_READ_ONLY: "1"}
    expect: {calls: [{tools: {$regex: Read}}]}
    then: [{flags: --no-read-only, expect: {calls: [{tools: ""}]}}]
  - id: workflow
    title: A workflow reads its variables too
    command: workflow --script-file flow.js <roots>
    env: {AGENT_COMPOSE_RUNTIME_BUDGET_BASIS: reported, AGENT_COMPOSE_RUNTIME_RETRIES: "1"}
    script: await agent("a"); return budget.spent()
    provider: {do: [begin, fail: unexpected status 503 Service Unavailable], whenResumed: [echo]}
    expect: {calls: [{}, {}], result: {result: 15}}
  - id: bad-value
    title: A bad value is an error that quotes it
    env: {AGENT_COMPOSE_RUNTIME_EFFORT: huge}
    expect: {exitCode: 1, stdout: "", calls: [], stderr: {$contains: huge}}
