defaults:
  spec: providers#pi-events
  command: prompt --provider pi --message-file message.txt <roots>
  message: Hello
cases:
  - id: launch
    title: Pi runs offline in the workspace, discovers nothing, and keeps sessions under the state root
    spec: providers#starting-pi
    expect:
      calls:
        - {prompt: Hello, cwd: <workspace>, model: "", discovers: [], extensions: [],
           sessionFolder: <state>/agents/providers/pi/sessions,
           env: {PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0"}}
  - id: home
    title: --home is Pi's HOME, and holds its agent folder
    spec: providers#starting-pi
    flags: --home <root>/other
    expect: {calls: [{env: {HOME: <root>/other, PI_CODING_AGENT_DIR: <root>/other/.pi/agent}}]}
  - id: own-agent-folder
    title: PI_CODING_AGENT_DIR is left alone if it is set
    spec: providers#starting-pi
    env: {PI_CODING_AGENT_DIR: <root>/custom}
    expect: {calls: [{env: {PI_CODING_AGENT_DIR: <root>/custom}}]}
  - id: bare-model
    title: A model is put under the provider agent-compose
    spec: providers#starting-pi
    flags: --model m1
    expect: {calls: [{model: agent-compose/m1}]}
  - id: model-of-another-provider
    title: A model's own first segment is replaced
    spec: providers#starting-pi
    flags: --model other/m2
    expect: {calls: [{model: agent-compose/m2}]}
  - id: turn-files-are-removed
    title: The files made for a turn are gone after it
    spec: providers#starting-pi
    files: {state/agents/system-prompts/system-prompt.txt: Be brief.}
    expect:
      calls: [{system: {$contains: Be brief.}}]
      files: {state/agents/providers/pi/tmp: {$anyOf: [null, {entries: []}]}}
  - id: recorded-plain-turn
    title: A recorded turn gives its session and answer
    provider: {do: [replay: pi/plain]}
    expect:
      result: {threadId: 01a2ab9d-cc82-7c7f-89c3-ad3c20f5e93d, stopReason: completed, finalText: Hello from mock.,
               finalTextSource: provider_message, transcript: Hello from mock., stderr: ""}
  - id: recorded-tool
    title: A recorded tool call stays out of the transcript, and the last message is the answer
    provider: {do: [replay: pi/tool]}
    expect: {result: {finalText: Hello from mock., transcript: Let me check.Hello from mock.}}
  - id: recorded-empty-reply
    title: A recorded empty reply is a success with no text
    provider: {do: [replay: pi/empty-reply]}
    expect: {result: {stopReason: completed, finalText: "", finalTextSource: none}}
  - id: recorded-401
    title: A recorded 401 fails the turn, although Pi exits 0
    provider: {do: [replay: pi/http-401]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: mock says 401}}
  - id: recorded-warning
    title: What Pi writes to stderr is in the result's stderr and in the transcript
    provider: {do: [replay: pi/stale-thread]}
    expect:
      result:
        finalText: Hello from mock.
        stderr: {$startsWith: "Warning: No project session found", $endsWith: "with that id.\n"}
        transcript: {$contains: No project session found}
  - id: stderr-is-capped
    title: The result keeps the first 64 KiB of Pi's stderr
    provider: {do: [stderr: <65536*a><1000*b>, reply: Done]}
    expect: {result: {finalText: Done, stderr: {$startsWith: <65000*a>, $lacks: bbb}}}
  - id: compaction
    title: Compaction is marked in the transcript
    provider: {do: [begin, emit: {type: compaction_start}, emit: {type: compaction_end}, say: Done, finish]}
    expect: {result: {transcript: "\n[pi:compaction_start]\n\n[pi:compaction_end]\nDone"}}
  - id: no-session
    title: A turn without a session id fails
    provider: {do: [say: Done, finish]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: pi completed without emitting a session id}}
  - id: exit-code
    title: An exit code other than 0 fails the turn with Pi's stderr
    provider: {do: [stderr: "No model is configured\n", exit: 1]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: No model is configured}}
  - id: switches-are-forced
    title: Pi is offline and silent whatever the environment says
    spec: providers#starting-pi
    env: {PI_OFFLINE: "0", PI_SKIP_VERSION_CHECK: "0", PI_TELEMETRY: "1"}
    flags: --model agent-compose/m1
    expect: {calls: [{model: agent-compose/m1, env: {PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0"}}]}
  - id: only-the-assistants-text
    title: Thinking, other roles and a message without text are neither transcript nor answer
    provider:
      do:
        - begin
        - emit: {type: message_update, assistantMessageEvent: {type: thinking_delta, contentIndex: 0, delta: Hmm}}
        - emit: {type: message_update, assistantMessageEvent: {type: toolcall_delta, contentIndex: 1, delta: "{}"}}
        - emit: {type: message_end, message: {role: assistant, stopReason: stop, content: [{type: text, text: One}, {type: thinking, thinking: Hmm}, {type: text, text: Two}]}}
        - emit: {type: message_end, message: {role: toolResult, content: [{type: text, text: Output}]}}
        - emit: {type: message_end, message: {role: user, content: [{type: text, text: More}]}}
        - emit: {type: message_end, message: {role: assistant, stopReason: stop, content: []}}
        - finish
    expect: {result: {finalText: OneTwo, finalTextSource: provider_message, transcript: ""}}
  - id: retries-are-marked
    title: Pi's own retries are marked in the transcript
    provider: {do: [begin, emit: {type: auto_retry_start, attempt: 1}, emit: {type: auto_retry_end, success: true}, say: Done, finish]}
    expect: {result: {transcript: "\n[pi:auto_retry_start]\n\n[pi:auto_retry_end]\nDone"}}
  - id: stderr-at-the-cap
    title: Exactly 64 KiB of stderr are kept whole
    provider: {do: [stderr: <65535*a>z, reply: Done]}
    expect: {result: {stderr: <65535*a>z}}
  - id: error-event
    title: An error event fails the turn, and so does a failed message that gives no reason
    provider: {do: [begin, say: Working, emit: {type: error, message: Out of credit}, finish]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: Out of credit}}
    then:
      - provider: {do: [begin, emit: {type: message_end, message: {role: assistant, stopReason: error, content: []}}, finish]}
        expect: {exitCode: 1, stdout: ""}
  - id: answer-after-an-error
    title: An answer that follows a failed message in the same round clears the failure
    provider:
      do: [begin, emit: {type: message_end, message: {role: assistant, stopReason: error, errorMessage: Overloaded, content: []}}, say: Done, finish]
    expect: {result: {finalText: Done, stopReason: completed}}
