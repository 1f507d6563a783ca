defaults:
  spec: hardened#a-killed-runtime
  command: workflow --script-file flow.js --run-id r <roots>
cases:
  - id: killed-with-agents
    title: After SIGKILL, an agent and its tool in a session of its own are gone
    script: return agent("HOLD")
    provider: {when: {HOLD: [deafen, spawn: {name: tool, ownSession: true}, begin, say: "Partial\n", hang]}}
    steps: [wait: {stderr: {$contains: Partial}}, signal: SIGKILL]
    validate: false
    expect: {exitCode: -9, survivors: []}
  - id: stalled-stderr
    title: While nobody reads stderr, an answer is stored and SIGTERM gives a result
    spec: hardened#the-standard-streams
    script: log("x".repeat(300000)); await agent("first"); await agent("HOLD")
    provider: {when: {HOLD: [deafen, begin, hang]}}
    steps: [pause: stderr, wait: {calls: [{}, {}]}, signal: SIGTERM, within: 4]
    validate: false
    expect: {result: {status: aborted, agents: [{status: done}, {status: skipped}]}}
  - id: lost-result
    title: A result that cannot be written is exit 1, with one line on the cause
    spec: hardened#the-standard-streams
    script: return agent("WAIT")
    provider: {when: {WAIT: [begin, wait: gone, say: Done, finish]}}
    steps: [wait: {calls: [{}]}, close: stdout, open: gone]
    expect: {exitCode: 1, stderr: {$contains: stdout, $lacks: "    at "}}
