defaults:
  spec: context#mcp-servers
  command: prompt --message-file message.txt <roots>
  message: Hello
  files:
    state/agents/mcp/config.json: |
      {"mcp_servers": {
        "files": {"type": "local", "command": "serve", "args": ["--ro"], "cwd": "/srv", "env": {"LEVEL": {"value": "2"}}},
        "web": {"type": "remote", "transport": "http", "url": "https://web.invalid/mcp", "headers": {"X-Team": {"value": "a"}}},
        "feed": {"type": "remote", "transport": "sse", "url": "https://feed.invalid/sse"}
      }}
cases:
  - id: claude
    title: Claude gets stdio, http and sse servers, and no others
    flags: --provider claude
    expect:
      calls:
        - onlyGivenServers: true
          servers:
            files: {type: stdio, command: serve, args: [--ro], env: {LEVEL: "2"}}
            web: {type: http, url: "https://web.invalid/mcp", headers: {X-Team: a}}
            feed: {type: sse, url: "https://feed.invalid/sse"}
  - id: gemini
    title: Gemini finds the servers in its settings, whose other keys stay
    flags: --provider gemini
    files: {home/.gemini/settings.json: {json: {theme: dark}}}
    expect:
      files: {home/.gemini/settings.json: {json: {theme: dark}}}
      calls:
        - servers:
            files: {command: serve, args: [--ro], env: {LEVEL: "2"}}
            web: {httpUrl: "https://web.invalid/mcp", headers: {X-Team: a}}
            feed: {url: "https://feed.invalid/sse"}
  - id: gemini-servers-dropped
    title: Gemini loses the servers that the host dropped
    flags: --provider gemini
    expect: {calls: [{servers: {$length: 3}}]}
    then:
      - flags: --provider gemini
        files: {state/agents/mcp/config.json: null}
        expect: {calls: [{servers: {$length: 0}}]}
  - id: opencode
    title: OpenCode finds the servers in its configuration
    flags: --provider opencode
    expect:
      calls:
        - servers:
            files: {type: local, command: [serve, --ro], environment: {LEVEL: "2"}}
            web: {type: remote, url: "https://web.invalid/mcp", headers: {X-Team: a}}
            feed: {type: remote, url: "https://feed.invalid/sse"}
  - id: opencode-config-variable
    title: With OPENCODE_CONFIG set the servers still arrive, and that file's other keys stay
    flags: --provider opencode
    env: {OPENCODE_CONFIG: <root>/custom.json}
    files: {custom.json: {json: {model: local/m1}}}
    expect: {calls: [{servers: {$length: 3}}], files: {custom.json: {json: {model: local/m1}}}}
  - id: pi
    title: Pi gets the adapter, and a private file of lazy servers
    flags: --provider pi
    expect:
      calls:
        - extensions: [/usr/local/share/agent-compose/pi-mcp-adapter/index.ts]
          serverFileModes: ["0600"]
          serverSettings: {sampling: false, elicitation: false, outputGuard: true}
          servers:
            files: {command: serve, args: [--ro], env: {LEVEL: "2"}, cwd: /srv, lifecycle: lazy}
            web: {url: "https://web.invalid/mcp", headers: {X-Team: a}, lifecycle: lazy}
  - id: codex-gets-none
    title: The host configures Codex's servers itself
    flags: --provider codex
    expect: {calls: [{commandLine: {$lacks: web.invalid}}], files: {home/.codex/config.toml: null}}
  - id: values-are-flattened
    title: Blank names are dropped, and an empty map is left out
    flags: --provider claude
    files:
      state/agents/mcp/config.json: |
        {"mcp_servers": {
          "one": {"type": "local", "command": "a", "env": {" ": {"value": "x"}, "TOKEN": {"value": "t", "secret": true}}},
          "two": {"type": "local", "command": "b", "env": {}}
        }}
    expect: {calls: [{servers: {one: {env: {$equals: {TOKEN: t}}}, two: {env: {$absent: true}}}}]}
  - id: unknown-type
    title: A server of another type is skipped
    flags: --provider claude
    files:
      state/agents/mcp/config.json: '{"mcp_servers": {"odd": {"type": "pigeon"}, "one": {"type": "local", "command": "a"}}}'
    expect: {calls: [{servers: {$length: 1, one: {command: a}}}]}
  - id: no-config
    title: Without a config Claude keeps the user's own servers
    flags: --provider claude
    files: {state/agents/mcp/config.json: null}
    expect: {calls: [{servers: {$length: 0}, onlyGivenServers: false}]}
  - id: broken-config
    title: A config that is not JSON fails the turn before it starts
    flags: --provider claude
    files: {state/agents/mcp/config.json: '{"mcp_servers": '}
    expect: {exitCode: 1, stdout: "", calls: [], stderr: {$contains: JSON}}
  - id: under-the-given-home
    title: The settings file is the one below --home, and is made if need be
    providers: [gemini, opencode]
    flags: --provider <provider>
    env: {HOME: <root>/login}
    only:
      gemini: {expect: {files: {home/.gemini/settings.json: {json: {mcpServers: {$length: 3}}}, login/.gemini/settings.json: null}}}
      opencode: {expect: {files: {home/.config/opencode/opencode.json: {json: {mcp: {$length: 3}}}, login/.config: null}}}
  - id: odd-servers
    title: Blank names, empty maps and other types are left out, and a secret is a plain value
    providers: [claude, gemini, opencode, pi]
    flags: --provider <provider>
    files:
      state/agents/mcp/config.json: |
        {"mcp_servers": {
          "odd": {"type": "pigeon", "command": "x", "url": "https://odd.invalid"},
          "one": {"type": "local", "command": "a", "args": ["1", "2"], "env": {" ": {"value": "x"}, "TOKEN": {"value": " t ", "secret": true}, "NONE": {"value": ""}}},
          "two": {"type": "local", "command": "b", "env": {}},
          "web": {"type": "remote", "transport": "http", "url": "https://web.invalid", "headers": {}},
          "feed": {"type": "remote", "transport": "sse", "url": "https://feed.invalid", "headers": {"Key": {"value": "k", "secret": true}}}
        }}
    expect:
      calls:
        - servers: &flattened
            $length: 4
            one: {args: ["1", "2"], env: &plain {$equals: {TOKEN: " t ", NONE: ""}}}
            two: {env: {$absent: true}, environment: {$absent: true}}
            web: {headers: {$absent: true}}
            feed: {url: "https://feed.invalid", httpUrl: {$absent: true}, headers: {$equals: {Key: k}}}
    only: {opencode: {expect: {calls: [{servers: {<<: *flattened, one: {command: [a, "1", "2"], environment: *plain}}}]}}}
  - id: broken-for-every-reader
    title: A config that is not JSON fails the turn
    providers: [gemini, opencode, pi]
    flags: --provider <provider>
    files: {state/agents/mcp/config.json: '{"mcp_servers": '}
    expect: {exitCode: 1, stdout: "", calls: [], stderr: {$contains: JSON}}
  - id: one-server-dropped
    title: A server that the host dropped goes, and the other keys of the settings stay
    providers: [gemini, opencode]
    command: prompt --message-file message.txt <roots> --provider <provider>
    files: {home/.gemini/settings.json: {json: {theme: dark}}, home/.config/opencode/opencode.json: {json: {theme: dark}}}
    then:
      - files: {state/agents/mcp/config.json: {json: {mcp_servers: {other: {type: local, command: serve}}}}}
        expect: {calls: [{servers: {$length: 1, other: {}}}]}
      - files: {state/agents/mcp/config.json: {json: {}}}
        expect: {files: {home/.gemini/settings.json: {json: {theme: dark}}, home/.config/opencode/opencode.json: {json: {theme: dark}}}}
  - id: pi-without-servers
    title: With an empty list of servers Pi gets no adapter
    flags: --provider pi
    files: {state/agents/mcp/config.json: {json: {mcp_servers: {}}}}
    expect: {calls: [{extensions: [], servers: {$length: 0}}]}
  - id: fields-left-out
    title: An entry without a value is empty, and a server needs neither args nor a transport
    providers: [claude, gemini, opencode, pi]
    flags: --provider <provider>
    files:
      state/agents/mcp/config.json:
        json: {mcp_servers: {one: {type: local, command: a, env: {NONE: {}}}, web: {type: remote, url: "https://web.invalid"}}}
    expect: {calls: [{servers: {one: &bare {command: a, args: {$anyOf: [[], {$absent: true}]}, env: {NONE: ""}}, web: {url: "https://web.invalid"}}}]}
    only:
      claude: {expect: {calls: [{servers: {one: *bare, web: {type: http}}}]}}
      opencode: {expect: {calls: [{servers: {one: {command: [a], environment: {NONE: ""}}, web: {type: remote}}}]}}
  - id: opencode-config-is-the-file
    title: With OPENCODE_CONFIG set the servers go into that file alone
    flags: --provider opencode
    env: {OPENCODE_CONFIG: <root>/new/custom.json}
    expect: {files: {new/custom.json: {json: {mcp: {$length: 3}}}, home/.config/opencode/opencode.json: null}}
