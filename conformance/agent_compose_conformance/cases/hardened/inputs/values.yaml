defaults:
  spec: hardened#no-value-is-lost-in-silence
  command: prompt --provider claude --message-file message.txt <roots>
  message: Hello
  files:
    state/agents/mcp/config.json: {json: {mcp_servers: {ledger: {type: local, command: serve, cwd: /srv}}}}
cases:
  - id: folder-for-gemini
    title: Gemini gets a local server's cwd
    flags: --provider gemini
    expect: &delivered {calls: [{servers: {ledger: {cwd: /srv}}}]}
  - id: folder-for-opencode
    title: OpenCode gets a local server's cwd
    flags: --provider opencode
    expect: *delivered
  - id: folder-for-claude
    title: Claude cannot take a local server's cwd, and a warning says so
    expect: {calls: [{servers: {ledger: {command: serve}}}], stderr: {$contains: [ledger, cwd]}}
  - id: unknown-server-field
    title: A server's unknown field is named in a warning
    files:
      state/agents/mcp/config.json: {json: {mcp_servers: {ledger: {type: local, command: serve, variables: {A: b}}}}}
    expect: {calls: [{servers: {ledger: {command: serve}}}], stderr: {$contains: [ledger, variables]}}
  - id: unknown-request-field
    title: A command request's unknown field is named in a warning
    command: exec --request-file job/request.json <roots>
    request: {mode: exec, command: "true", timeoutSeconds: 5}
    expect: {result: {success: true}, stderr: {$contains: timeoutSeconds}}
