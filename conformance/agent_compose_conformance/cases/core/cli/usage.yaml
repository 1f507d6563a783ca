defaults:
  spec: cli#usage-errors
  message: Hello
  expect: {exitCode: 1, stdout: "", calls: []}
cases:
  - id: unknown-command
    title: An unknown command is named
    command: launch
    expect: {stderr: {$contains: "error: unknown command 'launch'"}}
  - id: unknown-option
    title: An unknown option is named, and the turn does not run
    command: prompt --provider codex --message-file message.txt <roots> --colour
    expect: {stderr: {$contains: "error: unknown option '--colour'"}}
  - id: unknown-option-before-the-command
    title: An unknown option before any command is named
    command: --colour
    expect: {stderr: {$contains: "error: unknown option '--colour'"}}
  - id: option-of-another-command
    title: A command does not take another command's options
    command: stream --provider codex
    expect: {stderr: {$contains: "error: unknown option '--provider'"}}
  - id: message-file-required
    title: prompt needs --message-file
    command: prompt --provider codex <roots>
    expect: {stderr: {$contains: "error: required option '--message-file <path>' not specified"}}
  - id: provider-required
    title: prompt has no default provider
    command: prompt --message-file message.txt <roots>
    expect: {stderr: {$contains: ["error: required option '--provider ", "' not specified"]}}
  - id: script-file-required
    title: workflow needs --script-file, and stores nothing without it
    command: workflow <roots>
    expect:
      stderr: {$contains: "error: required option '--script-file <path>' not specified"}
      files: {state/workflows: null}
  - id: request-file-required
    title: exec needs --request-file
    command: exec <roots>
    expect: {stderr: {$contains: "error: required option '--request-file <path>' not specified"}}
  - id: value-missing
    title: An option at the end of the line lacks its value
    command: prompt --provider codex --message-file
    expect: {stderr: {$contains: "error: option '--message-file <path>' argument missing"}}
  - id: stray-argument
    title: No command takes a positional argument
    command: prompt --provider codex --message-file message.txt <roots> extra
    expect: {stderr: {$contains: "error: too many arguments for 'prompt'"}}
  - id: no-command
    title: Without a command the help goes to stderr
    spec: cli#help
    command: ""
    expect: {stderr: {$regex: '(?s)(?=.*\bprompt\b)(?=.*\bexec\b)'}}
  - id: no-abbreviations
    title: A prefix of an option is not that option
    spec: cli#option-syntax
    command: prompt --provider codex --message-file message.txt <roots> --mod m1
    expect: {stderr: {$contains: "error: unknown option '--mod'"}}
  - id: not-a-number
    title: A number option refuses text
    spec: cli#option-syntax
    command: workflow --script-file flow.js <roots> --concurrency abc
    expect: {stderr: {$contains: "expected a finite number, received: abc"}}
  - id: infinite-number
    title: A number option refuses Infinity
    spec: cli#option-syntax
    command: workflow --script-file flow.js <roots> --token-budget Infinity
    expect: {stderr: {$contains: "expected a finite number, received: Infinity"}}
  - id: number-with-underscore
    title: A number option refuses what only other languages read as a number
    spec: cli#option-syntax
    command: workflow --script-file flow.js <roots> --token-budget 1_000
    expect: {stderr: {$contains: "expected a finite number, received: 1_000"}}
  - id: unsupported-provider
    title: An unknown provider is refused with the list of known ones
    spec: cli#provider-names
    command: prompt --provider llama --message-file message.txt <roots>
    expect:
      stderr: {$contains: 'unsupported provider "llama"; expected one of: codex, claude, gemini, opencode, pi'}
  - id: blank-provider
    title: A blank provider counts as none
    spec: cli#provider-names
    command: prompt --provider " " --message-file message.txt <roots>
    expect: {stderr: {$contains: "provider is required; expected one of: codex, claude, gemini, opencode, pi"}}
  - id: stray-argument-elsewhere
    title: The other commands take no positional argument either
    command: stream extra
    expect: {stderr: {$contains: "error: too many arguments for 'stream'"}}
    then:
      - {command: exec --request-file job/request.json extra, expect: {stderr: {$contains: "error: too many arguments for 'exec'"}}}
      - {command: workflow --script-file flow.js <roots> extra, expect: {stderr: {$contains: "error: too many arguments for 'workflow'"}}}
  - id: number-with-a-tail
    title: Both number options refuse a number with text after it
    spec: cli#option-syntax
    command: workflow --script-file flow.js <roots> --concurrency 2x
    expect: {stderr: {$contains: "expected a finite number, received: 2x"}}
  - id: provider-as-it-was-given
    title: A name that only starts like a provider's is unknown
    spec: cli#provider-names
    command: prompt --provider codex-cli --message-file message.txt <roots>
    expect: {stderr: {$contains: 'unsupported provider "codex-cli"'}}
