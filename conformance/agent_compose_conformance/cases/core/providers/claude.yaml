defaults:
  spec: providers#claude-events
  command: prompt --provider claude --message-file message.txt <roots>
  message: Hello
cases:
  - id: launch
    title: Claude runs unattended in the workspace, streams its text, and may run as root
    spec: providers#starting-claude
    flags: --model opus
    expect:
      calls:
        - {prompt: Hello, unattended: true, partialMessages: true, cwd: <workspace>, model: opus, thread: "",
           settingSources: "", env: {IS_SANDBOX: "1"}, folders: {$unordered: [<state>, <home>, <runtime>]}}
  - id: executable-variable
    title: CLAUDE_CODE_EXECUTABLE wins over CLAUDE_CODE_PATH and PATH
    spec: providers#starting-claude
    files: {opt/first: {standIn: claude}, opt/second: {standIn: claude}}
    env: {CLAUDE_CODE_EXECUTABLE: <root>/opt/first, CLAUDE_CODE_PATH: <root>/opt/second}
    expect: {calls: [{executable: <root>/opt/first}]}
  - id: generic-credentials
    title: The host's generic key and endpoint fill in for missing Anthropic ones
    spec: providers#starting-claude
    env: {LLM_API_KEY: dummy, LLM_API_ENDPOINT: "https://model.invalid"}
    expect: {calls: [{env: {ANTHROPIC_API_KEY: dummy, ANTHROPIC_BASE_URL: "https://model.invalid"}}]}
  - id: own-credentials-win
    title: An Anthropic key that is set is not replaced
    spec: providers#starting-claude
    env: {LLM_API_KEY: dummy, ANTHROPIC_API_KEY: own-dummy}
    expect: {calls: [{env: {ANTHROPIC_API_KEY: own-dummy}}]}
  - id: node-variables-are-removed
    title: NODE_OPTIONS and DEBUG do not reach Claude
    spec: providers#starting-claude
    env: {NODE_OPTIONS: --no-warnings, DEBUG: app}
    expect: {calls: [{env: {NODE_OPTIONS: {$absent: true}, DEBUG: {$absent: true}}}]}
  - id: empty-message
    title: An empty message is a turn like any other
    spec: providers#starting-claude
    message: ""
    expect: {calls: [{prompt: ""}], result: {finalText: "r:"}}
  - id: recorded-plain-turn
    title: A recorded turn gives its session, answer and stop reason
    provider: {do: [replay: claude/plain]}
    expect:
      result: {threadId: 0aa3a23b-8e78-457f-9008-8494a7b8b6a1, stopReason: end_turn, finalText: Hello from mock.,
               finalTextSource: provider_message, transcript: Hello from mock., stderr: ""}
  - id: recorded-tool
    title: A recorded tool call shows its name and gathered input, then an empty line
    provider: {do: [replay: claude/shell]}
    expect:
      result:
        finalText: Hello from mock.
        transcript: "Running it.\n[tool:Bash]\n{\n  \"command\": \"echo tool-ran; pwd\"\n}\n\nHello from mock."
  - id: recorded-tool-without-arguments
    title: A recorded MCP call with no arguments shows an empty object
    provider: {do: [replay: claude/mcp]}
    expect: {result: {transcript: "\n[tool:mcp__demo__ping]\n{}\n\nHello from mock."}}
  - id: recorded-start-up-failure
    title: A recorded exit with no result fails the turn
    provider: {do: [replay: claude/invalid-schema]}
    expect: {exitCode: 1, stdout: "", stderr: {$regex: '(?i)claude'}, calls: [{}]}
  - id: thinking
    title: Thinking is transcript, but not the answer
    provider:
      do:
        - begin
        - emit: {type: stream_event, event: {type: content_block_delta, index: 0, delta: {type: thinking_delta, thinking: "Hmm. "}}}
        - say: "Yes."
        - finish
    expect: {result: {transcript: Hmm. Yes., finalText: "Yes."}}
  - id: tool-input-given-at-once
    title: A tool whose input is whole at its start is written once
    provider:
      do:
        - emit: {type: stream_event, event: {type: content_block_start, index: 0, content_block: {type: tool_use, name: Read, input: {path: a}}}}
        - emit: {type: stream_event, event: {type: content_block_stop, index: 0}}
        - reply: Done
    expect: {result: {transcript: "\n[tool:Read]\n{\n  \"path\": \"a\"\n}\n\nDone"}}
  - id: interleaved-tool-inputs
    title: Inputs are gathered by block index, and one that is not JSON is written raw
    provider:
      do:
        - emit: {type: stream_event, event: {type: content_block_start, index: 1, content_block: {type: tool_use, name: A, input: {}}}}
        - emit: {type: stream_event, event: {type: content_block_start, index: 2, content_block: {type: tool_use, name: B, input: {}}}}
        - emit: {type: stream_event, event: {type: content_block_delta, index: 1, delta: {type: input_json_delta, partial_json: '{"a":'}}}
        - emit: {type: stream_event, event: {type: content_block_delta, index: 2, delta: {type: input_json_delta, partial_json: '{"cut'}}}
        - emit: {type: stream_event, event: {type: content_block_delta, index: 1, delta: {type: input_json_delta, partial_json: '1}'}}}
        - emit: {type: stream_event, event: {type: content_block_stop, index: 1}}
        - emit: {type: stream_event, event: {type: content_block_stop, index: 2}}
        - reply: Done
    expect: {result: {transcript: "\n[tool:A]\n{\n  \"a\": 1\n}\n\n\n[tool:B]\n{\"cut\n\nDone"}}
  - id: notices
    title: Tool summaries, sign-in notices and local command output are lines of transcript
    provider:
      do:
        - emit: {type: tool_use_summary, summary: Read two files}
        - emit: {type: auth_status, output: [Signing in, Waiting], error: Expired}
        - emit: {type: system, subtype: local_command_output, content: Cost is zero}
        - reply: Done
    expect: {result: {transcript: "\nRead two files\nSigning in\nWaiting\nExpired\nCost is zero\nDone"}}
  - id: assistant-text-stands-in
    title: Without text in the result, the first assistant message is the answer
    provider:
      do:
        - emit: {type: assistant, session_id: s, message: {content: [{type: text, text: First}]}}
        - emit: {type: assistant, session_id: s, message: {content: [{type: text, text: Second}]}}
        - emit: {type: result, subtype: success, session_id: s}
    expect: {result: {finalText: First, finalTextSource: provider_message, stopReason: completed, threadId: s}}
  - id: structured-output-as-javascript-writes-it
    title: Structured output wins over the result's text, and is written as JavaScript writes it
    provider:
      do:
        - stdout: |
            {"type":"result","subtype":"success","session_id":"s","result":"Prose","structured_output":{"b": 1.0, "2": 1e21, "a": "\u00e9"}}
    expect: {result: {finalText: '{"2":1e+21,"b":1,"a":"é"}'}}
  - id: remark-on-a-background-shell
    title: Claude's remark on a background shell that ended does not replace the answer
    provider:
      do:
        - begin
        - emit: {type: system, subtype: task_started, task_id: b1, task_type: local_bash}
        - emit: {type: system, subtype: task_notification, task_id: b1, status: completed}
        - say: The report.
        - finish
        - begin
        - emit: {type: result, subtype: success, result: The shell has ended., origin: {kind: task-notification}}
    expect: {result: {finalText: {$startsWith: The report.}}}
  - id: failure-text
    title: A failed result reports its text before its errors
    provider: {do: [emit: {type: result, subtype: error_max_turns, result: Out of turns, errors: [other]}]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: Out of turns}}
  - id: failure-errors
    title: A failed result without text reports its errors, joined
    provider: {do: [emit: {type: result, subtype: error_during_execution, errors: [first, second]}]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: first; second}}
  - id: failure-status
    title: A failed result with neither text nor errors reports the API's status
    provider: {do: [emit: {type: result, subtype: error_during_execution, api_error_status: 529}]}
    expect: {exitCode: 1, stdout: "", stderr: {$regex: '\b529\b'}}
  - id: failure-without-a-reason
    title: A failed result that gives no reason has a fixed message
    provider: {do: [emit: {type: result, subtype: error_during_execution}]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: claude execution failed}}
  - id: own-endpoint-wins
    title: An Anthropic endpoint that is set is not replaced, and IS_SANDBOX is 1 whatever it was
    spec: providers#starting-claude
    env: {LLM_API_ENDPOINT: "https://model.invalid", ANTHROPIC_BASE_URL: "https://own.invalid", IS_SANDBOX: "0"}
    expect: {calls: [{env: {ANTHROPIC_BASE_URL: "https://own.invalid", ANTHROPIC_API_KEY: {$absent: true}, IS_SANDBOX: "1"}}]}
  - id: second-executable-variable
    title: CLAUDE_CODE_PATH comes next
    spec: providers#starting-claude
    files: {opt/second: {standIn: claude}}
    env: {CLAUDE_CODE_EXECUTABLE: null, CLAUDE_CODE_PATH: <root>/opt/second}
    expect: {calls: [{executable: <root>/opt/second}]}
  - id: result-wins
    title: The result's text wins over an assistant message, and the last session id counts
    provider:
      do:
        - emit: {type: assistant, session_id: first, message: {content: [{type: text, text: Early}]}}
        - emit: {type: result, subtype: success, session_id: last, result: Late, stop_reason: stop_sequence}
    expect: {result: {finalText: Late, threadId: last, stopReason: stop_sequence, transcript: ""}}
  - id: text-blocks-are-joined
    title: An assistant message's text blocks are joined, and its other blocks and other system messages passed over
    provider:
      do:
        - emit: {type: system, subtype: status, session_id: s, content: Not shown}
        - emit: {type: assistant, message: {content: [{type: thinking, thinking: Hmm}]}}
        - emit: {type: assistant, message: {content: [{type: text, text: One}, {type: thinking, thinking: Hmm}, {type: text, text: Two}]}}
        - emit: {type: result, subtype: success, result: ""}
    expect: {result: {finalText: OneTwo, threadId: s, transcript: ""}}
  - id: block-index-is-reused
    title: A later block with the same index does not repeat a tool
    provider:
      do:
        - emit: {type: stream_event, event: {type: content_block_start, index: 0, content_block: {type: tool_use, id: t1, name: A, input: {}}}}
        - emit: {type: stream_event, event: {type: content_block_delta, index: 0, delta: {type: input_json_delta, partial_json: '{"a":1}'}}}
        - emit: {type: stream_event, event: {type: content_block_stop, index: 0}}
        - reply: Done
    expect: {result: {transcript: "\n[tool:A]\n{\n  \"a\": 1\n}\n\nDone"}}
  - id: failure-errors-before-status
    title: A failed result reports its errors before the API's status
    provider: {do: [emit: {type: result, subtype: error_max_budget_usd, errors: [Too dear], api_error_status: 529}]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: Too dear}}
