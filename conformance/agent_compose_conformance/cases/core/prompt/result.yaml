defaults:
  spec: prompt#the-result-line
  command: prompt --provider codex --message-file message.txt <roots>
  message: Hello
cases:
  - id: fields
    title: The result has seven string fields, in order
    expect:
      result:
        $keys: [provider, threadId, stopReason, finalText, finalTextSource, transcript, stderr]
        provider: codex
        threadId: thread-1
        stopReason: completed
        finalText: "r:Hello"
        finalTextSource: provider_message
        transcript: "r:Hello"
        stderr: ""
  - id: one-compact-line
    title: stdout is the marker, compact JSON and a newline, however many lines the answer has
    provider: {do: [reply: "one\ntwo\n"]}
    expect: {stdout: {$regex: '\A__AGENT_RESULT__\{"provider":"codex","threadId":[^\n]*\}\n\Z'}}
  - id: raw-utf-8
    title: Text beyond ASCII is not escaped, and line separators do not split an event
    provider: {do: [reply: "é 世 😀 \u2028 \u0085 end"]}
    expect: {stdout: {$contains: "\"finalText\":\"é 世 😀 \u2028 \u0085 end\""}}
  - id: control-characters
    title: Control characters are escaped as JavaScript escapes them
    provider: {do: [reply: "a\tb\0c\e\x7f/"]}
    expect: {stdout: {$contains: "\"finalText\":\"a\\tb\\u0000c\\u001b\x7f/\""}}
  - id: lone-surrogate
    title: Half of a surrogate pair is written as an escape
    provider:
      do:
        - begin
        - stdout: |
            {"type":"item.completed","item":{"id":"m","type":"agent_message","text":"a\ud83db"}}
        - finish
    expect: {stdout: {$contains: '"finalText":"a\ud83db"'}}
  - id: long-answer
    title: An answer far larger than a pipe's buffer arrives whole
    provider: {do: [reply: <300000*ab>]}
    expect: {result: {finalText: <300000*ab>}}
  - id: message-is-untouched
    title: The message reaches the provider with its spaces and line ends
    spec: prompt#the-message
    message: "  \"quoted\" $HOME `id`\r\nsecond line\n\n"
    expect: {calls: [{prompt: "  \"quoted\" $HOME `id`\r\nsecond line\n\n", system: ""}]}
  - id: long-message
    title: A message of a million characters is delivered whole
    spec: prompt#the-message
    message: <1000000*x>
    provider: {do: [reply: Read.]}
    expect: {calls: [{prompt: <1000000*x>}], result: {finalText: Read.}}
  - id: message-file-missing
    title: A missing message file is named, and no provider starts
    spec: prompt#failure
    flags: --message-file absent.txt
    expect: {exitCode: 1, stdout: "", stderr: {$contains: absent.txt}, calls: []}
  - id: provider-crashes
    title: A provider that exits with an error fails the turn with its stderr
    spec: prompt#failure
    provider: {do: [begin, say: Working, stderr: "disk on fire\n", exit: 3]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: disk on fire}}
  - id: provider-not-installed
    title: A provider that is not installed is named
    spec: prompt#failure
    flags: --provider gemini
    files: {bin/gemini: null}
    expect: {exitCode: 1, stdout: "", stderr: {$regex: '(?i)gemini'}}
