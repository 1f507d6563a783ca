defaults:
  spec: later-host#the-resolved-model
  env: {AGENT_COMPOSE_RESOLVED_MODEL: " hosted/vendor/m1 "}
cases:
  - id: prompt
    title: The resolved model replaces Pi's
    command: prompt --provider pi --message-file message.txt <roots> --model declared/m2
    message: Hello
    expect: {calls: [{model: hosted/vendor/m1}]}
  - id: workflow
    title: An agent that names another model keeps it, and so does another provider
    command: workflow --script-file flow.js <roots> --provider pi --model m2
    script: 'await agent("a"); await agent("b", { model: "m3" }); return agent("c", { provider: "claude" })'
    expect: {calls: [{model: hosted/vendor/m1}, {model: agent-compose/m3}, {model: m2}]}
