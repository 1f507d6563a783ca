anchors:
  - &start {v: 1, seq: 0, type: start, provider: claude, stateRoot: <state>, workspace: <workspace>, home: <home>}
  - &one {v: 1, seq: 1, type: human_message, message: one}
defaults:
  spec: later-host#skills-and-effort-in-a-stream
  command: stream
cases:
  - id: skills-and-effort
    title: A start frame's skills and effort reach the provider
    providers: [codex, claude]
    files: {home/.agents/skills/lint/SKILL.md: "---\nname: lint\ndescription: Finds mistakes\n---\n"}
    stdin: [{<<: *start, provider: <provider>, skills: [" lint ", lint], effort: high}, *one]
    only:
      codex: {expect: {calls: [{effort: high, system: "## Agent Skills\n\n- lint: Finds mistakes (<home>/.agents/skills/lint)"}]}}
      claude: {expect: {calls: [{effort: high, skills: [lint]}]}}
  - id: unknown-effort
    title: An unknown effort fails the start
    stdin: [{<<: *start, effort: huge}]
    expect: {frames: [{type: error, message: {$contains: huge}}]}
