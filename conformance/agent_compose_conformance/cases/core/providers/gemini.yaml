defaults:
  spec: providers#gemini-events
  command: prompt --provider gemini --message-file message.txt <roots>
  message: Hello
cases:
  - id: launch
    title: Gemini runs unattended in the workspace, with the model and the message
    spec: providers#starting-gemini
    flags: --model flash
    message: "Say \"hi\"\nplease"
    expect: {calls: [{prompt: "Say \"hi\"\nplease", unattended: true, cwd: <workspace>, model: flash}]}
  - id: recorded-plain-turn
    title: A recorded turn gives its session, and its deltas joined
    provider: {do: [replay: gemini/plain]}
    expect:
      result: {threadId: 916b362d-c5a5-4780-a3ff-f3716c74ff56, stopReason: completed, stderr: "",
               finalText: {$contains: Hello from mock.}, transcript: {$contains: Hello from mock.}}
  - id: recorded-tool
    title: A recorded tool call is marked in the transcript, before its output
    provider: {do: [replay: gemini/tool]}
    expect: {result: {transcript: {$contains: [Let me check., "\n[tool:", tool-output-42, Hello from mock.]}}}
  - id: recorded-failing-tool
    title: A recorded command that fails does not fail the turn
    provider: {do: [replay: gemini/tool-fail]}
    expect: {result: {stopReason: completed, finalText: {$contains: Hello from mock.}}}
  - id: recorded-401
    title: A recorded 401 fails the turn with the API's message
    provider: {do: [replay: gemini/http-401]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: mock says 401}}
  - id: warning-event
    title: An error event in a turn that succeeds is transcript
    provider: {do: [begin, emit: {type: error, severity: warning, message: Loop detected}, say: Done, finish]}
    expect: {result: {stopReason: completed, transcript: {$contains: [Loop detected, Done]}}}
  - id: stray-line
    title: A line that is not JSON does not end the turn
    provider: {do: [begin, stdout: "Loaded cached credentials.\n", say: Done, finish]}
    expect: {result: {stopReason: completed, finalText: {$endsWith: Done}}}
  - id: stderr-is-transcript
    title: What Gemini writes to stderr is transcript, and the result's stderr stays empty
    provider: {do: [stderr: "Loaded credentials\n", begin, say: "One, ", say: two, finish]}
    expect: {result: {transcript: {$contains: Loaded credentials, $regex: "One, two"}, finalText: {$contains: "One, two"}, stderr: ""}}
  - id: no-thread-is-resumed
    title: A resume state for Gemini is not used
    spec: prompt#resume-state
    files: {state/agents/providers/gemini.json: {json: {provider: gemini, threadId: earlier}}}
    expect: {calls: [{thread: ""}], result: {threadId: thread-1}}
  - id: error-result-is-not-completed
    title: A result with an error is never a completed turn, although Gemini exits 0
    provider: {do: [begin, say: Working, emit: {type: result, status: error, error: {message: Out of credit}}]}
    expect: {either: [{result: {stopReason: error}}, {exitCode: 1, stdout: "", stderr: {$contains: Out of credit}}]}
  - id: source-of-the-final-text
    title: The final text is the reply alone, or else is marked as the transcript
    provider: {do: [stderr: "Loaded credentials\n", reply: Done]}
    expect:
      either:
        - result: {finalText: Done, finalTextSource: provider_message}
        - result: {finalText: {$same: result.transcript}, finalTextSource: transcript_fallback}
