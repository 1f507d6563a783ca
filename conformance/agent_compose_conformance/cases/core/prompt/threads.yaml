defaults:
  spec: prompt#resume-state
  command: prompt --message-file message.txt <roots>
  message: Hello
cases:
  - id: file-layout
    title: The resume state is indented by two, with a final newline
    flags: --provider claude
    expect:
      files:
        state/agents/providers/claude.json:
          text: {$startsWith: "{\n  \"provider\": \"claude\",\n  \"threadId\": \"thread-1\",\n", $endsWith: "\n}\n"}
          json: {updatedAt: {$regex: '^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$'}}
  - id: codex-resumes
    title: A second Codex turn resumes the first one's thread, with the context again
    flags: --provider codex
    files: {state/agents/system-prompts/system-prompt.txt: Be brief.}
    expect: {calls: [{thread: ""}]}
    then:
      - flags: --provider codex
        expect: {calls: [{thread: thread-1, system: "## Agent Identity\n\nBe brief."}], warnings: []}
  - id: claude-resumes
    title: Claude resumes the stored thread
    flags: --provider claude
    files: {state/agents/providers/claude.json: {json: {provider: claude, threadId: earlier}}}
    expect: {calls: [{thread: earlier}], result: {threadId: earlier}}
  - id: opencode-resumes
    title: A second OpenCode turn resumes the first one's session
    flags: --provider opencode
    expect: {files: {state/agents/providers/opencode.json: {json: {provider: opencode, threadId: thread-1}}}}
    then: [{flags: --provider opencode, expect: {calls: [{thread: thread-1}]}}]
  - id: pi-resumes
    title: A second Pi turn resumes the first one's session
    flags: --provider pi
    expect: {files: {state/agents/providers/pi.json: {json: {provider: pi, threadId: thread-1}}}}
    then: [{flags: --provider pi, expect: {calls: [{thread: thread-1}]}}]
  - id: gemini-does-not-resume
    title: Gemini reports a thread id, but stores and resumes none
    flags: --provider gemini
    expect: {result: {threadId: thread-1}, files: {state/agents/providers/gemini.json: null}}
    then: [{flags: --provider gemini, expect: {calls: [{thread: ""}]}}]
  - id: old-field-name
    title: A file with sessionId is resumed, and rewritten with threadId
    flags: --provider claude
    files: {state/agents/providers/claude.json: {json: {provider: claude, sessionId: earlier}}}
    expect: {calls: [{thread: earlier}], files: {state/agents/providers/claude.json: {json: {threadId: earlier}}}}
  - id: broken-file
    title: A broken file counts as none, and is replaced
    flags: --provider claude
    files: {state/agents/providers/claude.json: '{"threadId": "ear'}
    expect: {calls: [{thread: ""}], files: {state/agents/providers/claude.json: {json: {threadId: thread-1}}}}
  - id: one-file-a-provider
    title: One provider's thread is not offered to another
    flags: --provider opencode
    files: {state/agents/providers/claude.json: {json: {provider: claude, threadId: earlier}}}
    expect: {calls: [{thread: ""}], files: {state/agents/providers/claude.json: {json: {threadId: earlier}}}}
  - id: new-id-replaces-the-old
    title: The id that the provider reports replaces the stored one
    flags: --provider claude
    files: {state/agents/providers/claude.json: {json: {provider: claude, threadId: earlier}}}
    provider: {do: [emit: {type: result, subtype: success, result: Hi, session_id: forked}]}
    expect: {result: {threadId: forked}, files: {state/agents/providers/claude.json: {json: {threadId: forked}}}}
  - id: no-id-no-file
    title: A turn with no thread id stores nothing
    flags: --provider codex
    provider: {do: [say: Hi, finish]}
    expect: {result: {threadId: "", finalText: Hi}, files: {state/agents/providers/codex.json: null}}
  - id: fingerprint-of-no-context
    title: Codex stores the hash of an empty context too
    spec: prompt#the-codex-fingerprint
    flags: --provider codex
    expect:
      files: {state/agents/providers/codex.json: {json: {systemContextHash: {$sha256: ""}, systemContextHashVersion: 1}}}
  - id: fingerprint-covers-skills
    title: The hash is of the whole context in UTF-8, skills included
    spec: prompt#the-codex-fingerprint
    flags: --provider codex --skill tidy
    files:
      state/agents/system-prompts/system-prompt.txt: Sé breve.
      home/.agents/skills/tidy/SKILL.md: "---\nname: tidy\ndescription: Tidies\n---\n"
    expect:
      files:
        state/agents/providers/codex.json:
          json:
            systemContextHash:
              $sha256: "## Agent Identity\n\nSé breve.\n\n## Agent Skills\n\n- tidy: Tidies (<home>/.agents/skills/tidy)"
  - id: context-changed
    title: A changed context starts a new Codex thread, with a warning
    spec: prompt#the-codex-fingerprint
    flags: --provider codex
    then:
      - flags: --provider codex
        files: {state/agents/system-prompts/system-prompt.txt: New rules.}
        expect:
          calls: [{thread: ""}]
          warnings: [system context changed; started a new Codex thread]
          files: {state/agents/providers/codex.json: {json: {threadId: thread-2}}}
  - id: no-fingerprint
    title: A Codex thread without a fingerprint is not resumed
    spec: prompt#the-codex-fingerprint
    flags: --provider codex
    files: {state/agents/providers/codex.json: {json: {provider: codex, threadId: earlier}}}
    expect: {calls: [{thread: ""}], warnings: [stored Codex thread has no system context fingerprint; started a new thread]}
  - id: other-fingerprint-version
    title: A Codex thread with another fingerprint version is not resumed
    spec: prompt#the-codex-fingerprint
    flags: --provider codex
    files:
      state/agents/providers/codex.json:
        json:
          provider: codex
          threadId: earlier
          systemContextHash: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
          systemContextHashVersion: 2
    expect:
      calls: [{thread: ""}]
      warnings: [stored Codex thread has an unsupported system context fingerprint version; started a new thread]
  - id: others-resume-across-a-change
    title: Only Codex ties its thread to the context
    spec: prompt#the-codex-fingerprint
    flags: --provider claude
    then:
      - flags: --provider claude
        files: {state/agents/system-prompts/system-prompt.txt: New rules.}
        expect: {calls: [{thread: thread-1, system: {$endsWith: New rules.}}]}
  - id: blank-id
    title: A file with an empty id, or one that is no text, counts as none, with no warning of a fingerprint
    flags: --provider codex
    files: {state/agents/providers/codex.json: {json: {provider: codex, threadId: ""}}}
    expect: {calls: [{thread: ""}], stderr: {$lacks: fingerprint}}
    then:
      - flags: --provider claude
        files: {state/agents/providers/claude.json: {json: {provider: claude, threadId: 5}}}
        expect: {calls: [{thread: ""}]}
