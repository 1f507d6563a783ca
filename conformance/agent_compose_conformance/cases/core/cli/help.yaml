defaults:
  spec: cli#help
  expect: {stderr: ""}
cases:
  - id: long-option
    title: --help names the four commands
    spec: cli#commands
    command: --help
    expect: {stdout: {$regex: '(?s)(?=.*\bprompt\b)(?=.*\bworkflow\b)(?=.*\bexec\b)(?=.*\bstream\b)'}}
  - id: short-option
    title: -h after a command wins over its missing options
    command: prompt -h
    expect: {stdout: {$contains: --output-schema-file}}
  - id: help-command
    title: The help command prints the top-level help
    command: help
    expect: {stdout: {$contains: workflow}}
  - id: help-for-a-command
    title: The help command takes a command's name
    command: help workflow
    expect: {stdout: {$contains: --resume-run-id}}
