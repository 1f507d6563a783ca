defaults:
  spec: extensions#read-only-agents
  providers: [claude, pi]
  files: {state/agents/mcp/config.json: {json: {mcp_servers: {files: {type: local, command: serve}}}}}
cases:
  - id: prompt
    title: A read-only turn has no tool that writes and no server, and the next turn has both
    command: prompt --provider <provider> --message-file message.txt <roots>
    flags: --read-only
    message: Hello
    expect:
      warnings: [{$contains: files}]
      calls: [&reader {tools: {$regex: '(?i)\A(?!.*\b(bash|edit|write|notebookedit|task)\b).*\bread\b'}, servers: {$length: 0}}]
    then: [{expect: {calls: [{thread: thread-1, tools: "", servers: {$length: 1}}]}}]
  - id: agent
    title: readOnly binds that agent alone
    command: workflow --script-file flow.js <roots> --provider <provider>
    script: 'await agent("a", { readOnly: true }); return agent("b")'
    expect: {calls: [*reader, {tools: ""}]}
