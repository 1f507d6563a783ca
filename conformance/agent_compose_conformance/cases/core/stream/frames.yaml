defaults:
  spec: stream#frames
  command: stream
cases:
  - id: not-json
    title: A line that is not JSON is an error frame with no inputSeq, and the stream goes on
    stdin: ["{oops", {v: 1, seq: 0, type: eof}]
    expect:
      frames:
        - {v: 1, seq: 0, type: error, code: runtime_stream_error, message: frame must be valid JSON, inputSeq: {$absent: true}}
        - {v: 1, seq: 1, type: result}
  - id: not-an-object
    title: A frame is an object
    stdin: ["[1]", "null"]
    expect: {frames: {$length: 2, $every: {message: frame must be a JSON object}}}
  - id: version
    title: The version is the number 1
    stdin: [{v: 2, seq: 0, type: eof}, {v: "1", seq: 1, type: eof}, {v: true, seq: 2, type: eof}]
    expect: {frames: {$length: 3, $every: {message: frame version must be 1}}}
  - id: seq
    title: seq is a whole number, not below 0
    stdin: [{v: 1, seq: -1, type: eof}, {v: 1, seq: 0.5, type: eof}, {v: 1, type: eof}]
    expect: {frames: {$length: 3, $every: {message: frame seq must be a non-negative integer}}}
  - id: type
    title: The type is a string that is not empty
    stdin: [{v: 1, seq: 0, type: ""}, {v: 1, seq: 1, type: 5}]
    expect: {frames: {$length: 2, $every: {message: frame type must be a non-empty string}}}
  - id: unknown-type
    title: An unknown type is an error frame with the input's seq
    stdin: [{v: 1, seq: 41, type: ping}]
    expect: {frames: [{seq: 0, type: error, code: runtime_stream_error, message: unsupported input frame type ping, inputSeq: 41}]}
  - id: blank-lines
    title: Blank lines are skipped, and a line may end in CRLF
    stdin: ["", "  ", "{\"v\":1,\"seq\":0,\"type\":\"eof\"}\r"]
    expect: {frames: [{seq: 0, type: result, stopReason: eof}]}
  - id: cancel-before-start
    title: Before a start, the result has only a stop reason
    spec: stream#ending
    stdin: [{v: 1, seq: 0, type: cancel}]
    expect: {frames: [{$equals: {v: 1, seq: 0, type: result, stopReason: cancelled}}]}
  - id: end-of-input-before-start
    title: End of input before a start adds no frame
    spec: stream#ending
    stdin: [{v: 1, seq: 0, type: human_message, message: Hello}]
    expect: {frames: [{type: error, message: stream has not been started, inputSeq: 0}], calls: []}
  - id: command
    title: A command's chunks come as two frames each, then its result
    spec: stream#command-mode
    stdin: [{v: 1, seq: 0, type: command, workspace: <workspace>, request: {mode: exec, command: pwd}}]
    expect:
      frames:
        - {type: started, mode: command}
        - {type: stdout, text: "<workspace>\n"}
        - {type: output, source: stdout, text: "<workspace>\n"}
        - {type: result, stdout: "<workspace>\n", exitCode: 0, success: true, artifacts: {stdout: <root>/stdout.txt}}
  - id: start-in-command-mode
    title: A start frame can carry the command, and name its artifact folder and state root
    spec: stream#command-mode
    stdin:
      - {v: 1, seq: 0, type: start, mode: command, workspace: <workspace>, stateRoot: <state>, artifactDir: <root>/job,
         request: {mode: exec, command: sh, args: [-c, echo $STATE_ROOT >&2; exit 4]}}
    expect:
      frames:
        - {type: started, mode: command}
        - {type: stderr, text: "<state>\n"}
        - {type: output, source: stderr, text: "<state>\n"}
        - {type: result, exitCode: 4, success: false}
      files: {job/stderr.txt: {text: "<state>\n"}}
  - id: command-without-a-request
    title: Command mode needs a request, and the error names the frame's type
    spec: stream#command-mode
    stdin: [{v: 1, seq: 0, type: command}, {v: 1, seq: 1, type: start, mode: command, request: ls}]
    expect:
      frames:
        $includes:
          - {type: error, message: command frame in command mode requires request object, inputSeq: 0}
          - {type: error, message: start frame in command mode requires request object, inputSeq: 1}
  - id: bad-request
    title: A request is checked as exec checks it
    spec: stream#command-mode
    stdin: [{v: 1, seq: 0, type: command, workspace: <workspace>, request: {mode: exec}}]
    expect: {frames: {$includes: [{type: error, message: command is required, inputSeq: 0}]}}
  - id: command-after-a-start
    title: A conversation takes no command
    spec: stream#command-mode
    stdin:
      - {v: 1, seq: 0, type: start, provider: codex, stateRoot: <state>, workspace: <workspace>}
      - {v: 1, seq: 1, type: command, request: {mode: exec, command: "true"}}
    expect:
      frames: [{type: started}, {type: error, message: command frames are not supported after interactive start}, {type: result}]
