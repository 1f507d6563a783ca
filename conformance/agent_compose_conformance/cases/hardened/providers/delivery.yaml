defaults:
  spec: hardened#any-text-is-delivered
  command: prompt --provider codex --message-file message.txt <roots>
  message: Hello
  provider: {do: [reply: Done]}
cases:
  - id: gemini-dash
    title: A message that starts with a dash reaches Gemini
    flags: --provider gemini
    message: "- first item"
    expect: {calls: [{prompt: "- first item"}]}
  - id: opencode-dash
    title: A message that starts with a dash reaches OpenCode
    flags: --provider opencode
    message: "- first item"
    expect: {calls: [{prompt: "- first item"}]}
  - id: opencode-quotes
    title: OpenCode gets a message with spaces by a channel that adds no quotes
    flags: --provider opencode
    message: Say "hi" to me
    expect: {calls: [{prompt: Say "hi" to me, quoted: false}]}
  - id: pi-at-sign
    title: A message that starts with an at sign is not a file to Pi
    flags: --provider pi
    message: "@team please look"
    expect: {calls: [{prompt: "@team please look"}]}
  - id: long-messages
    title: A 200 KB message reaches Gemini, OpenCode and Pi
    flags: --provider gemini
    message: <200000*x>
    expect: &long {calls: [{prompt: <200000*x>}]}
    then: [{flags: --provider opencode, expect: *long}, {flags: --provider pi, expect: *long}]
  - id: codex-long-context
    title: A 200 KB context reaches Codex
    files: {state/agents/system-prompts/system-prompt.txt: <200000*x>}
    expect: {calls: [{system: "## Agent Identity\n\n<200000*x>"}]}
  - id: codex-delete-character
    title: U+007F and emoji in the context reach Codex intact
    files: {state/agents/system-prompts/system-prompt.txt: "a\x7fb 😀"}
    expect: {calls: [{system: "## Agent Identity\n\na\x7fb 😀"}]}
  - id: claude-long-schema
    title: A 200 KB schema reaches Claude
    flags: --provider claude --output-schema-file schema.json
    files: {schema.json: {json: {type: object, description: <200000*x>}}}
    provider: {do: [reply: "{}"]}
    expect: {calls: [{schema: {description: <200000*x>}}]}
  - id: codex-stray-lines
    title: Blank, null and non-JSON lines among Codex's events do not end the turn
    spec: hardened#reading-a-provider
    provider: &stray {do: [begin, stdout: "\nnull\nUpdate available\n", say: Done, finish]}
    expect: {result: {finalText: Done}}
  - id: pi-stray-lines
    title: Blank, null and non-JSON lines among Pi's events do not end the turn
    spec: hardened#reading-a-provider
    flags: --provider pi
    provider: *stray
    expect: {result: {finalText: Done}}
  - id: hard-bytes
    title: A flood on stderr before stdin is read, a 20 MiB line and a split character all arrive intact
    spec: hardened#reading-a-provider
    flags: --provider pi
    provider:
      beforeReading: [split: {stream: stderr, text: "世界\n"}, stderr: <1048576*.>]
      do: [begin, emit: {type: tool_execution_end, result: <20971520*x>}, say: "a\u2028b\u0085c", finish]
    expect: {result: {finalText: "a\u2028b\u0085c", stderr: {$startsWith: "世界\n"}}}
  - id: never-exits
    title: A CLI that gives its last event and never exits does not hold the result back
    spec: hardened#reading-a-provider
    provider: {do: [reply: Done, hang]}
    steps: [wait: {calls: [{}]}, within: 8]
    expect: {result: {finalText: Done, stopReason: completed}, survivors: []}
  - id: server-holds-the-pipe
    title: A server that the agent left running survives, and does not hold the result back
    spec: hardened#reading-a-provider
    provider: {do: [spawn: {name: server, holdsPipes: true}, reply: Done]}
    steps: [wait: {calls: [{}]}, within: 8]
    expect: {result: {finalText: Done}, survivors: [server]}
