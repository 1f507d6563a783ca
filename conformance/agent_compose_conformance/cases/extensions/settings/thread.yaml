cases:
  - id: new-then-continue
    title: --thread new starts afresh, and --thread continue resumes that thread
    spec: extensions#choosing-a-thread
    providers: [codex, claude, gemini, opencode, pi]
    command: prompt --provider <provider> --message-file message.txt <roots>
    flags: --thread continue
    message: Hello
    expect: {calls: [{thread: ""}]}
    then:
      - {flags: --thread new, expect: {calls: [{thread: ""}]}}
      - {flags: --thread continue, expect: {calls: [{thread: thread-2}]}}
