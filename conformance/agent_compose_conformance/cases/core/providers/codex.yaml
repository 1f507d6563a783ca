defaults:
  spec: providers#codex-events
  command: prompt --provider codex --message-file message.txt <roots>
  message: Hello
cases:
  - id: launch
    title: Codex runs unattended in the workspace, with the three roots added
    spec: providers#starting-codex
    expect:
      calls:
        - {prompt: Hello, unattended: true, cwd: <workspace>, model: "", effort: "", schema: null,
           folders: {$unordered: [<state>, <home>, <runtime>]}}
  - id: executable-variable
    title: CODEX_BIN wins over AGENT_COMPOSE_CODEX_BIN and PATH
    spec: providers#starting-codex
    files: {opt/first: {standIn: codex}, opt/second: {standIn: codex}}
    env: {CODEX_BIN: <root>/opt/first, AGENT_COMPOSE_CODEX_BIN: <root>/opt/second}
    expect: {calls: [{executable: <root>/opt/first}]}
  - id: home-option-leaves-home
    title: --home does not change Codex's HOME
    spec: providers#starting-codex
    flags: --home <root>/other
    expect: {calls: [{env: {HOME: <home>}, folders: {$includes: [<root>/other]}}]}
  - id: recorded-plain-turn
    title: A recorded turn gives its thread and answer, and Codex's stderr stays out
    provider: {do: [replay: codex/plain]}
    expect:
      result:
        threadId: 01a2aba8-d4f0-7520-a5d7-60c95f0b1b56
        stopReason: completed
        finalText: Hello from mock.
        transcript: {$startsWith: Model metadata, $endsWith: "cause issues.\nHello from mock."}
        stderr: ""
  - id: recorded-command
    title: A recorded command is announced once, and followed by its output
    provider: {do: [replay: codex/shell]}
    expect:
      result:
        finalText: Hello from mock.
        transcript: {$endsWith: "Running it.\n$ /bin/bash -c 'echo tool-ran; pwd'\ntool-ran\n<workspace>\nHello from mock."}
  - id: recorded-401
    title: A recorded 401 fails the turn with Codex's message
    provider: {do: [replay: codex/http-401]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: "unexpected status 401 Unauthorized: mock 401"}}
  - id: recorded-failure-after-a-tool
    title: A recorded failure after an answer and a tool is still a failure
    provider: {do: [replay: codex/error-after-tool]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: [tool-ran, mock 400]}}
  - id: recorded-refusal
    title: A recorded refusal that is only on Codex's stderr is reported
    provider: {do: [replay: codex/message-too-long]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: Input exceeds the maximum length of 1048576 characters.}}
  - id: failure-without-a-message
    title: turn.failed without a message has a fixed one
    provider: {do: [begin, emit: {type: turn.failed, error: {}}, exit: 1]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: codex turn failed}}
  - id: reconnect-is-not-final
    title: An error event does not fail a turn that completes
    provider: {do: [begin, emit: {type: error, message: Reconnecting... 1/5}, say: Back, finish]}
    expect: {result: {finalText: Back, transcript: Back}}
  - id: unknown-events
    title: Unknown events and items are passed over
    provider:
      do: [begin, emit: {type: turn.paused}, emit: {type: item.completed, item: {id: x, type: hologram, text: Boo}}, say: Hi, finish]
    expect: {result: {transcript: Hi}}
  - id: growing-message
    title: A message that grows is written once
    provider:
      do:
        - begin
        - emit: {type: item.started, item: {id: m, type: agent_message, text: Hel}}
        - emit: {type: item.updated, item: {id: m, type: agent_message, text: Hello wo}}
        - emit: {type: item.completed, item: {id: m, type: agent_message, text: Hello world}}
        - finish
    expect: {result: {transcript: Hello world, finalText: Hello world}}
  - id: rewritten-message
    title: A text that does not extend the earlier one is written whole
    provider:
      do:
        - begin
        - emit: {type: item.updated, item: {id: m, type: reasoning, text: Draft.}}
        - emit: {type: item.completed, item: {id: m, type: reasoning, text: Final.}}
        - finish
    expect: {result: {transcript: Draft.Final.}}
  - id: only-completed-text-is-final
    title: An empty or unfinished message does not replace the answer
    provider:
      do: [begin, say: Answer., say: "", emit: {type: item.updated, item: {id: u, type: agent_message, text: More}}, finish]
    expect: {result: {finalText: Answer., transcript: Answer.More}}
  - id: growing-command-output
    title: A command's output is written as it grows
    provider:
      do:
        - begin
        - emit: {type: item.started, item: {id: c, type: command_execution, command: make, aggregated_output: "a\n"}}
        - emit: {type: item.completed, item: {id: c, type: command_execution, command: make, aggregated_output: "a\nb\n"}}
        - finish
    expect: {result: {transcript: "\n$ make\na\nb"}}
  - id: file-change
    title: A file change lists its paths once, when it has some
    provider:
      do:
        - begin
        - emit: {type: item.started, item: {id: f, type: file_change, changes: []}}
        - emit: {type: item.updated, item: &change {id: f, type: file_change, changes: [{kind: add, path: a.py}, {kind: delete, path: b.py}]}}
        - emit: {type: item.completed, item: *change}
        - finish
    expect: {result: {transcript: "\n[file_change]\nadd: a.py\ndelete: b.py"}}
  - id: mcp-call
    title: An MCP call shows its arguments, then the text of its result
    provider:
      do:
        - begin
        - emit: {type: item.started, item: &call {id: t, type: mcp_tool_call, server: db, tool: query, arguments: {n: 1}, status: in_progress}}
        - emit: {type: item.completed, item: {<<: *call, status: completed, result: {content: [{text: "row 1,"}, {text: row 2}]}}}
        - finish
    expect: {result: {transcript: "\n[mcp:db/query]\n{\n  \"n\": 1\n}\nrow 1,row 2"}}
  - id: mcp-call-fails
    title: A failed MCP call shows its error, and the turn goes on
    provider:
      do:
        - begin
        - emit: {type: item.completed, item: {id: t, type: mcp_tool_call, server: db, tool: query, status: failed, error: {message: No table}}}
        - finish
    expect: {result: {transcript: "\n[mcp:db/query]\nNo table"}}
  - id: web-search
    title: A web search is written once, from whichever field has its query
    provider:
      do:
        - begin
        - emit: {type: item.started, item: {id: a, type: web_search, query: ""}}
        - emit: {type: item.completed, item: {id: a, type: web_search, query: otters}}
        - emit: {type: item.started, item: {id: b, type: web_search, action: {query: seals}}}
        - emit: {type: item.completed, item: {id: b, type: web_search, action: {query: seals}}}
        - emit: {type: item.completed, item: {id: c, type: web_search, action: {queries: [eels, rays]}}}
        - finish
    expect: {result: {transcript: "\n[web_search] otters\n\n[web_search] seals\n\n[web_search] eels, rays"}}
  - id: web-search-without-a-query
    title: A web search that never gets a query is written when it completes
    provider:
      do:
        - begin
        - emit: {type: item.started, item: {id: a, type: web_search}}
        - say: Searching.
        - emit: {type: item.completed, item: {id: a, type: web_search}}
        - finish
    expect: {result: {transcript: "Searching.\n[web_search]"}}
  - id: text-of-a-result
    title: The text of a result is found in strings, lists and the usual fields
    provider:
      do:
        - begin
        - emit:
            type: item.completed
            item: {id: t, type: mcp_tool_call, server: s, tool: t, status: completed,
                   result: {content: [a, {response: b}, {result: c}, {content: [{text: d}]}, {image: e}]}}
        - finish
    expect: {result: {transcript: "\n[mcp:s/t]\nabcd"}}
  - id: to-do-list
    title: A to-do list is written as check boxes
    provider:
      do:
        - begin
        - emit: {type: item.completed, item: {id: l, type: todo_list, items: [{text: Read, completed: true}, {text: Fix, completed: false}]}}
        - finish
    expect: {result: {transcript: "\n[todo]\n[x] Read\n[ ] Fix"}}
  - id: error-item
    title: An error item is a line of transcript, with a fixed text if it has no message
    provider: {do: [begin, emit: {type: item.completed, item: {id: e, type: error}}, say: Hi, finish]}
    expect: {result: {transcript: "codex item error\nHi", stopReason: completed}}
  - id: character-split-between-reads
    title: An event that arrives in two pieces, cut inside a character, is read whole
    provider:
      do:
        - begin
        - split:
            stream: stdout
            text: |
              {"type":"item.completed","item":{"id":"m","type":"agent_message","text":"世界"}}
        - finish
    expect: {result: {finalText: 世界}}
  - id: second-executable-variable
    title: AGENT_COMPOSE_CODEX_BIN comes next
    spec: providers#starting-codex
    files: {opt/second: {standIn: codex}}
    env: {CODEX_BIN: "", AGENT_COMPOSE_CODEX_BIN: <root>/opt/second}
    expect: {calls: [{executable: <root>/opt/second}]}
  - id: turn-failed-with-exit-0
    title: turn.failed fails the turn whatever the exit code
    provider: {do: [begin, say: Working, emit: {type: turn.failed, error: {message: Out of credit}}]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: Out of credit}}
  - id: once-for-each-id
    title: Each item is written once however often it comes, and two items of one kind are both written
    provider:
      do:
        - begin
        - emit: {type: item.started, item: &first {id: c1, type: command_execution, command: ls, aggregated_output: "a\n"}}
        - emit: {type: item.completed, item: {<<: *first, id: c2}}
        - emit: {type: item.completed, item: *first}
        - emit: {type: item.updated, item: &done {id: t1, type: mcp_tool_call, server: s, tool: t, status: completed, result: "ok\n"}}
        - emit: {type: item.completed, item: *done}
        - emit: {type: item.updated, item: &failed {id: t2, type: mcp_tool_call, server: s, tool: t, status: failed, error: {message: "no\n"}}}
        - emit: {type: item.completed, item: *failed}
        - emit: {type: item.completed, item: &edit {id: f1, type: file_change, changes: [{kind: update, path: a}]}}
        - emit: {type: item.completed, item: {<<: *edit, id: f2}}
        - emit: {type: item.started, item: &todo {id: l, type: todo_list, items: [{text: Read, completed: false}]}}
        - emit: {type: item.completed, item: *todo}
        - emit: {type: item.completed, item: {id: e, type: error, message: Careful}}
        - say: Done
        - emit: {type: item.completed, item: {id: r, type: reasoning, text: " Hmm"}}
        - finish
    expect:
      result:
        finalText: Done
        transcript: "\n$ ls\na\n\n$ ls\na\n\n[mcp:s/t]\nok\n\n[mcp:s/t]\nno\n\n[file_change]\nupdate: a\n\n[file_change]\nupdate: a\n\n[todo]\n[ ] Read\nCareful\nDone Hmm"
  - id: first-usable-field
    title: A query and a result's text come from the first field that has one
    provider:
      do:
        - begin
        - emit: {type: item.completed, item: {id: a, type: web_search, query: one, action: {query: two, queries: [three]}}}
        - emit: {type: item.completed, item: {id: b, type: web_search, action: {query: two, queries: [three]}}}
        - emit:
            type: item.completed
            item: {id: t, type: mcp_tool_call, server: s, tool: t, status: completed,
                   result: [{text: a, content: x, response: x}, {content: b, response: x}, {response: c, result: x}]}
        - finish
    expect: {result: {transcript: "\n[web_search] one\n\n[web_search] two\n\n[mcp:s/t]\nabc"}}
