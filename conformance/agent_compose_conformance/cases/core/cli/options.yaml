defaults:
  spec: cli#option-syntax
  command: prompt --provider codex --message-file message.txt <roots>
  message: Hello
cases:
  - id: equals-form
    title: --option=value works, and splits at the first equals sign
    flags: --model=a=b
    expect: {calls: [{model: a=b}]}
  - id: last-repeat-wins
    title: The last of a repeated option wins
    flags: --model first --model second
    expect: {calls: [{model: second}]}
  - id: value-with-a-dash
    title: A value may start with a dash
    flags: --model -x
    expect: {calls: [{model: -x}]}
  - id: javascript-numbers
    title: A number option takes hexadecimal and exponents, as Number() does
    command: workflow --script-file flow.js <roots> --token-budget 0x10 --concurrency 1e0
    script: return budget.total
    expect: {result: {result: 16}}
  - id: provider-case-and-spaces
    title: A provider's name is trimmed and lower-cased
    spec: cli#provider-names
    flags: --provider " CoDex "
    expect: {result: {provider: codex}}
  - id: provider-alias
    title: An alias selects its provider, and the result has the plain name
    spec: cli#provider-names
    flags: --provider claude-code
    expect: {result: {provider: claude}, calls: [{provider: claude}]}
  - id: every-provider-alias
    title: Every provider has its aliases, with a hyphen or an underscore
    spec: cli#provider-names
    command: workflow --script-file flow.js <roots> --concurrency 1
    script: |
      const names = ["claude_code", "gemini-cli", "gemini_cli", "open-code", "open_code", "pi-agent", "pi_agent"]
      for (const provider of names) await agent("Hello", { provider })
      return null
    expect:
      calls: [{provider: claude}, {provider: gemini}, {provider: gemini}, {provider: opencode}, {provider: opencode},
              {provider: pi}, {provider: pi}]
