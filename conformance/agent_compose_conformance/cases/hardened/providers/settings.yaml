defaults:
  spec: hardened#settings-and-secrets
  command: prompt --message-file message.txt <roots>
  message: Hello
  files:
    state/agents/mcp/config.json:
      json: {mcp_servers: {host: {type: local, command: serve, env: {TOKEN: {value: dummy-secret, secret: true}}}}}
cases:
  - id: gemini-trust
    title: Gemini is told to trust the workspace
    flags: --provider gemini
    provider: {whenUntrusted: [replay: gemini/untrusted]}
    expect: {calls: [{trusted: true}], result: {stopReason: completed}}
    then:
      - flags: --provider gemini
        env: {GEMINI_CLI_TRUST_WORKSPACE: "false"}
        expect: {calls: [{trusted: false}]}
  - id: claude-secret
    title: A secret reaches Claude in a private file, not on its command line
    flags: --provider claude
    expect:
      calls: [{servers: {host: {env: {TOKEN: dummy-secret}}}, commandLine: {$lacks: dummy-secret}, serverFileModes: {$every: "0600"}}]
      stderr: {$lacks: dummy-secret}
  - id: gemini-secret
    title: The settings that hold Gemini's secret are private
    flags: --provider gemini
    expect: {calls: [{servers: {host: {env: {TOKEN: dummy-secret}}}, serverFileModes: {$every: "0600"}}]}
  - id: opencode-secret
    title: The configuration that holds OpenCode's secret is private
    flags: --provider opencode
    expect: {calls: [{servers: {host: {environment: {TOKEN: dummy-secret}}}, serverFileModes: {$every: "0600"}}]}
  - id: gemini-comments
    title: Gemini settings with a comment keep their keys
    flags: --provider gemini
    files: {home/.gemini/settings.json: "{\n  // Mine\n  \"theme\": \"dark\"\n}\n"}
    expect: {calls: [{servers: {host: {}}}], files: {home/.gemini/settings.json: {text: {$regex: '"theme":\s*"dark"'}}}}
  - id: gemini-own-servers
    title: The user's own Gemini servers stay when the host adds and drops its own
    flags: --provider gemini
    files: {home/.gemini/settings.json: {json: {mcpServers: {mine: {command: own}}}}}
    expect: &both {calls: [{servers: {mine: {}, host: {}}}]}
    then:
      - flags: --provider gemini
        files: {state/agents/mcp/config.json: null}
        expect: &mine {calls: [{servers: {mine: {}, $length: 1}}]}
  - id: opencode-own-servers
    title: The user's own OpenCode servers stay, in a file with comments
    flags: --provider opencode
    files: {home/.config/opencode/opencode.json: "{\n  // Mine\n  \"mcp\": {\"mine\": {\"type\": \"local\", \"command\": [\"own\"]}}\n}\n"}
    expect: *both
    then: [{flags: --provider opencode, files: {state/agents/mcp/config.json: null}, expect: *mine}]
  - id: opencode-servers-dropped
    title: OpenCode loses the servers that the host dropped
    flags: --provider opencode
    then: [{flags: --provider opencode, files: {state/agents/mcp/config.json: null}, expect: {calls: [{servers: {$length: 0}}]}}]
