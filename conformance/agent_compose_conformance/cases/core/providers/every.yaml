# Rules that hold for every provider. Each root differs from every other source that it could be taken from.
anchors:
  - &start {v: 1, seq: 0, type: start, provider: <provider>, stateRoot: <state>, workspace: <workspace>, home: <home>}
  - &three-roots {$unordered: [<state>, <home>, <runtime>]}
defaults:
  providers: [codex, claude, gemini, opencode, pi]
  command: prompt --provider <provider> --message-file message.txt <roots>
  message: Hello
cases:
  - id: launch
    title: The workspace, the model and the whole environment arrive, and --home is HOME for Pi alone
    spec: providers#every-provider
    flags: --model team/family/m1
    env: {HOME: <root>/login, WORKSPACE: <root>/decoy, TEAM_SETTING: "a b=c", EMPTY_SETTING: "", LLM_API_KEY: dummy}
    files: {decoy: {folder: true}}
    expect:
      warnings: []
      calls:
        - {provider: <provider>, cwd: <workspace>, model: team/family/m1, thread: "", effort: "", schema: null, system: "",
           prompt: Hello, skills: [], servers: {$length: 0},
           env: {HOME: <root>/login, TEAM_SETTING: "a b=c", EMPTY_SETTING: "", LLM_API_KEY: dummy}}
      result: {provider: <provider>, threadId: thread-1, stderr: ""}
    only:
      codex: {expect: {calls: [{cwd: <workspace>, model: team/family/m1, folders: *three-roots, env: &inherited {HOME: <root>/login, TEAM_SETTING: "a b=c", EMPTY_SETTING: "", LLM_API_KEY: dummy}}]}}
      claude: {expect: {calls: [{cwd: <workspace>, model: team/family/m1, folders: *three-roots, effort: "", schema: null, skills: [], env: *inherited}]}}
      pi:
        expect:
          calls:
            - {cwd: <workspace>, model: agent-compose/family/m1, thread: "", system: "", skills: [], offline: true,
               loadsProjectFiles: false, env: {<<: *inherited, HOME: <home>}}
  - id: no-model
    title: Without --model the provider is given none, and the message is not trimmed
    spec: providers#every-provider
    message: "Say\t\"é\"\r\n\n"
    provider: {do: [reply: Done]}
    expect: {calls: [{model: "", prompt: "Say\t\"é\"\r\n\n"}]}
    only: {pi: {expect: {calls: [{model: "", prompt: {$startsWith: "Say\t\"é\""}}]}}}
  - id: whole-context
    title: Identity, catalog and skills arrive in their order, with the skills from --home
    spec: context#composition
    flags: --skill lint --skill docs
    env: {HOME: <root>/login}
    files:
      state/agents/system-prompts/system-prompt.txt: "Sé brief.\n"
      runtime/mpi/catalog.md: "- search\n"
      home/.agents/skills/lint/SKILL.md: "---\nname: lint\ndescription: Finds mistakes\n---\n"
      home/.agents/skills/docs/SKILL.md: "---\nname: docs\ndescription: Writes pages\n---\n"
    provider: {do: [reply: Done]}
    expect: {warnings: [], files: {tmp: {entries: []}}}
    only:
      codex: &listed
        expect:
          calls:
            - input:
                $startsWith: &identity "## Agent Identity\n\nSé brief.\n\n## MPI Catalog\n\n"
                $contains: <runtime>/mpi/resources
                $endsWith: "- search\n\n## Agent Skills\n\n- lint: Finds mistakes (<home>/.agents/skills/lint)\n- docs: Writes pages (<home>/.agents/skills/docs)\n\nHello"
      gemini: *listed
      claude: {expect: {calls: [{input: &unlisted {$startsWith: *identity, $endsWith: "- search\n\nHello"}, skills: [lint, docs], replacesSystemPrompt: false}]}}
      opencode: {expect: {calls: [{input: *unlisted, skills: [<home>/.agents/skills]}]}}
      pi:
        expect:
          calls:
            - system: {$startsWith: *identity, $regex: '- search\n?\Z'}
              systemFileMode: {$anyOf: ["0600", ""]}
              skills: [<home>/.agents/skills/lint/SKILL.md, <home>/.agents/skills/docs/SKILL.md]
  - id: live-transcript
    title: The transcript reaches stderr at once with LF for CRLF, and the result has it with a trimmed end
    spec: prompt#transcript-and-final-text
    provider: {do: [begin, emit: {type: novel}, say: " One\r\ntwo \n", wait: seen, finish]}
    steps: [wait: {stderr: {$contains: " One\ntwo \n"}}, open: seen]
    expect: {result: {transcript: " One\ntwo", finalText: " One\r\ntwo \n", finalTextSource: provider_message}}
    only:
      gemini: {expect: {result: {transcript: {$endsWith: " One\ntwo"}, finalText: {$contains: two}, finalTextSource: {$anyOf: [provider_message, transcript_fallback]}}}}
  - id: crash
    title: An exit with an error in mid-turn fails it, and leaves none of the turn's files
    spec: prompt#failure
    flags: --skill lint
    files: &turn-files
      state/agents/system-prompts/system-prompt.txt: Be brief.
      home/.agents/skills/lint/SKILL.md: "---\nname: lint\ndescription: Finds mistakes\n---\n"
      state/agents/mcp/config.json: {json: {mcp_servers: {files: {type: local, command: serve}}}}
    provider: {do: [begin, say: Working, stderr: "disk on fire\n", exit: 3]}
    expect:
      exitCode: 1
      stdout: ""
      stderr: {$contains: disk on fire}
      files: &no-turn-files {tmp: {entries: []}, state/agents/providers/pi/tmp: {$anyOf: [null, {entries: []}]}}
    only: {claude: {expect: {stderr: {$contains: code 3}}}}
  - id: killed
    title: A provider that a signal kills fails the turn
    spec: prompt#failure
    provider: {do: [begin, say: Working, shell: kill -KILL $PPID]}
    expect: {exitCode: 1, stdout: "", calls: [{}]}
  - id: failure-reaches-the-script
    title: A failure's message is the provider's own, also where no transcript is shown
    spec: workflow#running-an-agent
    command: workflow --script-file flow.js <roots> --provider <provider>
    script: return parallel(["crash", "refuse"].map(prompt => () => agent(prompt).catch(error => error.message)))
    provider:
      when:
        crash: [stderr: "disk on fire\n", exit: 3]
        refuse: [begin, fail: No such model]
    expect:
      result:
        result: [{$contains: disk on fire}, {$contains: No such model}]
        agents: [{status: error}, {status: error}]
    only:
      claude: {expect: {result: {result: [{$regex: \S}, {$contains: No such model}]}}}
      gemini: {provider: {when: {refuse: [begin, stderr: "No such model\n", fail: No such model]}}}
  - id: not-installed
    title: A CLI that is not on the PATH is named
    spec: prompt#failure
    providers: [opencode, pi]
    files: {bin/<provider>: null}
    expect: {exitCode: 1, stdout: "", stderr: {$regex: '(?i)\b<provider>\b'}}
  - id: exit-after-an-answer
    title: An exit with an error fails the turn, although it had an answer
    spec: prompt#failure
    providers: [codex, gemini, opencode, pi]
    provider: {do: [begin, say: Done, exit: 1]}
    expect: {exitCode: 1, stdout: "", calls: [{}]}
  - id: stored-thread
    title: The resume state names its provider, is read under both field names, and follows the reported id
    spec: prompt#resume-state
    providers: [codex, claude, opencode, pi]
    env: {HOME: <root>/login}
    expect:
      files:
        state/agents/providers/<provider>.json:
          text: {$startsWith: "{\n  \"provider\": \"<provider>\",\n  \"threadId\": \"thread-1\",\n", $endsWith: "\n}\n"}
    then:
      - files: {state/agents/providers/<provider>.json: {patch: {threadId: null, sessionId: older, updatedAt: "2020-01-01T00:00:00.000Z"}}}
        expect:
          calls: [{thread: older}]
          files: {state/agents/providers/<provider>.json: {json: {threadId: older, updatedAt: {$lacks: "2020-01-01"}}}}
      - files: {state/agents/providers/<provider>.json: {patch: {threadId: newer, sessionId: older}}}
        expect: {calls: [{thread: newer}], result: {threadId: newer}}
      - provider: {do: [rename: forked, echo]}
        expect: {result: {threadId: forked}, files: {state/agents/providers/<provider>.json: {json: {threadId: forked}}}}
  - id: failed-turn-keeps-the-thread
    title: A resumed turn that fails leaves the stored thread
    spec: prompt#resume-state
    providers: [codex, claude, opencode, pi]
    then:
      - provider: {do: [begin, fail: Overloaded]}
        expect: {exitCode: 1, files: {state/agents/providers/<provider>.json: {json: {threadId: thread-1}}}}
  - id: cancel-lets-it-tidy-up
    title: A cancelled provider gets a signal that it can catch, its exit code is ignored, and the turn's files go
    spec: prompt#cancellation
    flags: --skill lint
    files: *turn-files
    provider: {do: [catch, begin, say: Partial, wait: stopped, exit: 7]}
    steps: [wait: {stderr: {$contains: Partial}}, signal: SIGTERM]
    expect:
      result: {provider: <provider>, stopReason: cancelled, threadId: thread-1, transcript: {$endsWith: Partial}}
      survivors: []
      files: {<<: *no-turn-files, stand-in/gates/stopped: {}}
  - id: cancel-a-resumed-turn
    title: A resumed turn that is cancelled before any event keeps its thread
    spec: prompt#cancellation
    providers: [codex, claude, opencode, pi]
    files:
      state/agents/providers/<provider>.json:
        json: {provider: <provider>, threadId: earlier, updatedAt: "2020-01-01T00:00:00.000Z", systemContextHashVersion: 1,
               systemContextHash: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855}
    provider: {do: [hang]}
    steps: [wait: {calls: [{thread: earlier}]}, signal: SIGTERM]
    expect:
      result: {stopReason: cancelled, finalText: "", finalTextSource: none, threadId: earlier}
      files: {state/agents/providers/<provider>.json: {json: {threadId: earlier}}}
    only: {pi: {expect: {result: {threadId: {$anyOf: [earlier, ""]}}}}}
  - id: workflow-agent
    title: An agent gets the run's roots, model and context, and a thread of its own beside the user's
    spec: workflow#running-an-agent
    command: workflow --script-file flow.js <roots> --run-id r1 --provider <provider> --model m1
    env: {HOME: <root>/login, WORKSPACE: <root>/decoy, TEAM_SETTING: kept}
    files:
      state/agents/system-prompts/system-prompt.txt: Be brief.
      runtime/mpi/catalog.md: "- search"
      state/agents/providers/<provider>.json: &users-thread
        json: {provider: <provider>, threadId: main, updatedAt: "2020-01-01T00:00:00.000Z"}
    script: 'return agent("Hello", { label: "Scout" })'
    provider: {do: [reply: Done]}
    expect:
      warnings: []
      calls:
        - &agent-call
          provider: <provider>
          cwd: <workspace>
          model: m1
          thread: ""
          env: {TEAM_SETTING: kept}
          input: {$startsWith: "Workflow agent label: Scout\n\n## Agent Identity\n\nBe brief.\n\n", $contains: [<runtime>/mpi/resources, "- search", Hello]}
      result: {result: {$endsWith: Done}, agents: [{provider: <provider>, model: m1, providerSessionId: thread-1}]}
      files:
        state/agents/providers/<provider>.json: *users-thread
    only:
      codex: &with-folders
        expect:
          calls: [{<<: *agent-call, folders: *three-roots}]
          files: &own-thread {state/workflows/runs/r1/agents/a1/state/agents/providers/<provider>.json: {json: {threadId: thread-1}}}
      claude: *with-folders
      opencode: {expect: {files: *own-thread}}
      pi: {expect: {calls: [{<<: *agent-call, model: agent-compose/m1, env: {TEAM_SETTING: kept, HOME: <home>}}], files: *own-thread}}
  - id: workflow-agents-servers
    title: An agent gets the MCP servers of the state root, not of its session root
    spec: workflow#running-an-agent
    providers: [gemini, opencode, pi]
    command: workflow --script-file flow.js <roots> --provider <provider>
    files: {state/agents/mcp/config.json: {json: {mcp_servers: {files: {type: local, command: serve}}}}}
    script: return agent("Hello")
    expect: {calls: [{servers: {files: {}}}]}
  - id: workflow-timeout
    title: An agent's timeout stops its provider, and is no success
    spec: workflow#running-an-agent
    providers: [claude, gemini, opencode, pi]
    command: workflow --script-file flow.js <roots> --provider <provider>
    script: 'return agent("HOLD", { timeoutMs: 400 }).catch(error => error.message)'
    expect: {result: {result: workflow agent timed out after 400ms, agents: [{status: error, result: {$absent: true}}]}, survivors: []}
    only: {claude: {expect: {result: {result: {$regex: \S}}}}}
  - id: stream-settings
    title: A start frame's roots and model, and the context, reach every turn
    spec: stream#starting
    providers: [codex, claude, opencode, pi]
    command: stream
    env: {HOME: <root>/login, WORKSPACE: <root>/decoy, TEAM_SETTING: kept}
    files: {state/agents/system-prompts/system-prompt.txt: Be brief., runtime/mpi/catalog.md: "- search"}
    stdin:
      - {<<: *start, model: m1}
      - {v: 1, seq: 1, type: human_message, message: one, text: not this}
      - {v: 1, seq: 2, type: human_message, message: two}
    provider: {do: [reply: "First \n"], whenResumed: [reply: "Second \n"]}
    expect:
      stderr: {$lacks: First}
      calls:
        - &turn {cwd: <workspace>, model: {$endsWith: m1}, thread: "", env: {TEAM_SETTING: kept}, input: {$contains: [Be brief., <runtime>/mpi, one], $lacks: not this}}
        - {<<: *turn, thread: thread-1, input: {$contains: [Be brief., two]}}
      frames:
        $includes:
          - {type: started, provider: <provider>, threadId: ""}
          - &completed {type: agent_turn_completed, provider: <provider>, threadId: thread-1, finalText: "First \n", finalTextSource: provider_message}
          - {<<: *completed, finalText: "Second \n"}
        $last: {<<: *completed, type: result, stopReason: eof, finalText: "Second \n", transcript: "First \nSecond", stderr: ""}
      files: {state/agents/providers/<provider>.json: {json: {provider: <provider>, threadId: thread-1}}}
  - id: stream-stored-thread
    title: A stream continues the thread of a prompt, and parts its turns with a newline
    spec: stream#starting
    providers: [codex, claude, opencode, pi]
    then:
      - command: stream
        stdin: [*start, {v: 1, seq: 1, type: human_message, message: "SAY:one"}, {v: 1, seq: 2, type: human_message, message: "SAY:two"}]
        expect:
          calls: [{thread: thread-1}, {thread: thread-1}]
          frames: {$includes: [{type: started, threadId: thread-1}], $last: {threadId: thread-1, transcript: "one\ntwo"}}
  - id: stream-failed-turn
    title: A failed turn is an error frame and no completed turn, and the thread goes on
    spec: stream#turns
    providers: [codex, claude, opencode, pi]
    command: stream
    stdin:
      - *start
      - {v: 1, seq: 5, type: human_message, message: one}
      - {v: 1, seq: 7, type: human_message, message: two}
      - {v: 1, seq: 9, type: human_message, message: three}
    provider: {when: {two: [begin, fail: Overloaded]}}
    expect:
      stdout: {$regex: '(?s)\A(?!(.*agent_turn_completed){3})'}
      calls: [{thread: ""}, {thread: thread-1}, {thread: thread-1}]
      frames:
        $includes:
          - {type: error, code: runtime_stream_error, message: {$contains: Overloaded}, inputSeq: 7}
          - {type: agent_turn_completed, finalText: "r:three"}
  - id: stream-sigterm
    title: SIGTERM in a turn stops the provider, completes the turn, stores its thread and gives the cancelled result
    spec: stream#ending
    providers: [codex, claude, opencode, pi]
    command: stream
    stdin: [*start, {v: 1, seq: 1, type: human_message, message: HOLD}]
    steps: [wait: {stdout: {$contains: Partial}}, signal: SIGTERM, wait: {frames: {$last: {type: result}}}, close: stdin]
    expect:
      survivors: []
      frames:
        $includes: [{type: agent_turn_completed, threadId: thread-1, finalText: Partial, stopReason: cancelled}]
        $last: {type: result, provider: <provider>, stopReason: cancelled, threadId: thread-1, finalText: Partial, transcript: Partial}
      files: {state/agents/providers/<provider>.json: {json: {threadId: thread-1}}}
    only: {codex: {expect: {frames: {$includes: [{type: agent_turn_completed, threadId: thread-1, finalText: Partial}]}}}}
  - id: model-is-trimmed
    title: The model is trimmed, and a blank one is none
    spec: providers#every-provider
    providers: [opencode, pi]
    flags: --model " agent-compose/m1 "
    expect: {calls: [{model: agent-compose/m1}]}
    then: [{flags: --model " ", expect: {calls: [{model: ""}]}}]
  - id: equal-roots
    title: A folder that is two of the roots is added once
    spec: providers#every-provider
    providers: [codex, claude]
    flags: --home <state>
    expect: {calls: [{folders: {$unordered: [<state>, <runtime>]}}]}
