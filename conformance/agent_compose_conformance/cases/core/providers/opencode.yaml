defaults:
  spec: providers#opencode-events
  command: prompt --provider opencode --message-file message.txt <roots>
  message: Hello
cases:
  - id: launch
    title: OpenCode runs unattended in the workspace, and neither updates nor fetches models
    spec: providers#starting-opencode
    flags: --model local/m2
    expect:
      calls:
        - {prompt: Hello, unattended: true, cwd: <workspace>, model: local/m2, thread: "",
           env: {OPENCODE_DISABLE_AUTOUPDATE: "true", OPENCODE_DISABLE_MODELS_FETCH: "1"}}
  - id: users-variables-win
    title: OpenCode's variables are left alone if they are set
    spec: providers#starting-opencode
    env: {OPENCODE_DISABLE_AUTOUPDATE: "false", OPENCODE_DISABLE_MODELS_FETCH: "0"}
    expect: {calls: [{env: {OPENCODE_DISABLE_AUTOUPDATE: "false", OPENCODE_DISABLE_MODELS_FETCH: "0"}}]}
  - id: recorded-plain-turn
    title: A recorded turn gives its session, answer and the step's reason
    provider: {do: [replay: opencode/plain]}
    expect:
      result: {threadId: ses_d54623da2ffe1cydBLxSbNsL28, stopReason: stop, finalText: Hello from mock.,
               finalTextSource: provider_message, transcript: Hello from mock., stderr: ""}
  - id: recorded-tool
    title: In a recorded tool turn, only the last step's text is the answer
    provider: {do: [replay: opencode/tool]}
    expect: {result: {finalText: Hello from mock., transcript: {$contains: ["Let me check.\n[tool:", Hello from mock.]}}}
  - id: recorded-failing-tool
    title: A recorded command that fails does not fail the turn
    provider: {do: [replay: opencode/tool-fail]}
    expect: {result: {stopReason: stop, finalText: Hello from mock.}}
  - id: recorded-empty-reply
    title: A recorded empty reply is a success with no text
    provider: {do: [replay: opencode/empty-reply]}
    expect: {result: {stopReason: stop, finalText: "", finalTextSource: none}}
  - id: recorded-401
    title: A recorded 401 fails the turn with the API's message
    provider: {do: [replay: opencode/http-401]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: mock says 401}}
  - id: parts-of-one-message
    title: The text parts of one message make one answer, and a cut one says length
    provider:
      do:
        - begin
        - say: "One, "
        - say: two
        - emit: {type: step_finish, sessionID: thread-1, part: {type: step-finish, messageID: msg_1, reason: length}}
    expect: {result: {finalText: "One, two", stopReason: length}}
  - id: text-before-a-tool-is-no-answer
    title: Text of a step that ends in tool calls is not a final answer
    provider:
      do:
        - begin
        - say: Let me look.
        - emit: {type: step_finish, sessionID: thread-1, part: {type: step-finish, messageID: msg_1, reason: tool-calls}}
    expect: {result: {finalText: Let me look., finalTextSource: transcript_fallback}}
  - id: stderr-is-transcript
    title: What OpenCode writes to stderr is transcript, and the result's stderr stays empty
    provider: {do: [stderr: "Migrating the database\n", reply: Done]}
    expect: {result: {finalText: Done, transcript: {$contains: Migrating the database}, stderr: ""}}
  - id: stray-line
    title: A line that is not JSON does not end the turn
    provider: {do: [begin, stdout: "Update available\n", say: Done, finish]}
    expect: {result: {finalText: Done}}
  - id: exit-code
    title: An exit code other than 0 fails the turn with OpenCode's stderr
    provider: {do: [stderr: "Config is invalid\n", exit: 2]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: Config is invalid}}
  - id: answer-of-the-last-message
    title: The answer is the text of the message whose step ended last, and a tool between is marked
    provider:
      do:
        - emit: {type: text, sessionID: s, part: {type: text, id: p1, messageID: m1, text: First.}}
        - emit: {type: step_finish, sessionID: s, part: {type: step-finish, messageID: m1, reason: stop}}
        - emit: {type: step_start, sessionID: s, part: {type: step-start, messageID: m2}}
        - emit: {type: text, sessionID: s, part: {type: text, id: p2, messageID: m2, text: Second.}}
        - emit: {type: step_finish, sessionID: s, part: {type: step-finish, messageID: m2, reason: stop}}
    expect: {result: {finalText: Second., transcript: First.Second., threadId: s}}
  - id: error-with-exit-0
    title: An error event fails the turn whatever the exit code
    provider: {do: [begin, emit: {type: error, sessionID: s, error: {name: APIError, data: {message: Out of credit}}}]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: Out of credit}}
  - id: fields-left-out
    title: Reasoning and stray lines are transcript only, the last session id counts, and a step needs no reason
    provider:
      do:
        - begin
        - stdout: "Update available\n"
        - emit: {type: text, sessionID: later, part: {type: text, text: Done.}}
        - emit: {type: reasoning, part: {type: reasoning, text: Hmm.}}
        - emit: {type: step_finish, part: {type: step-finish}}
    expect: {result: {threadId: later, stopReason: completed, finalText: Done., transcript: "Update available\nDone.Hmm."}}
