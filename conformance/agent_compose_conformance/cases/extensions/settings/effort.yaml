cases:
  - id: flag
    title: --effort reaches the provider
    spec: extensions#effort
    providers: [codex, claude, gemini, opencode, pi]
    command: prompt --provider <provider> --message-file message.txt <roots> --effort low
    message: Hello
    expect: {calls: [{effort: low}]}
