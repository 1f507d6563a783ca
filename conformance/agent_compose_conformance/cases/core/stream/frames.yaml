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
  - id: command-defaults
    title: A command frame's defaults apply, the request wins over them, and the result ends the stream
    spec: stream#command-mode
    env: {HOME: <root>/login, WORKSPACE: <root>/decoy, STATE_ROOT: <root>/decoy}
    files: {inner: {folder: true}}
    stdin:
      - {v: 1, seq: 0, type: command, workspace: <workspace>, stateRoot: <state>, home: <home>, artifactDir: <root>/job,
         request: {mode: exec, command: sh, args: [-c, echo 0123456789], cwd: <root>/inner, artifactDir: <root>/own, maxOutputBytes: 4}}
    steps: [wait: {frames: {$last: {type: result}}}, close: stdin]
    expect:
      stderr: ""
      frames:
        - {type: started, mode: command}
        - {type: stdout, text: "0123456789\n"}
        - {type: output, source: stdout, text: "0123456789\n"}
        - {type: result, stdout: "0123", stderr: "", output: "0123", stdoutTruncated: true, cancelled: false}
      files: {own/command-request.json: {json: {cwd: <root>/inner, stateRoot: <state>, home: <home>}}, job: null}
  - id: command-is-live
    title: A command's chunks come while it runs, and SIGTERM cancels it
    spec: stream#command-mode
    env: {AGENT_COMPOSE_INTERNAL_EXECUTION_READY_FILE: <root>/ready}
    stdin: [{v: 1, seq: 0, type: command, workspace: <workspace>, request: {mode: exec, command: sh, args: [-c, echo started; exec sleep 600]}}]
    steps:
      - wait: {frames: {$last: {type: output}}, files: {ready: {text: {$same: pid}}}}
      - signal: SIGTERM
      - wait: {frames: {$last: {type: result}}}
      - close: stdin
    expect: {frames: {$last: {type: result, stdout: "started\n", exitCode: 143, cancelled: true}}, files: {ready: null}}
  - id: command-timeout
    title: A command's timeout is an error frame
    spec: stream#command-mode
    stdin: [{v: 1, seq: 3, type: command, workspace: <workspace>, request: {mode: exec, command: sleep, args: ["600"], timeoutMs: 200}}]
    expect: {frames: [{type: started}, {type: error, message: command timed out after 200ms, inputSeq: 3}]}
  - id: request-is-a-list
    title: A list is no request, and a start in command mode cannot follow a conversation's
    spec: stream#command-mode
    stdin:
      - {v: 1, seq: 0, type: command, request: []}
      - {v: 1, seq: 1, type: start, provider: codex, stateRoot: <state>, workspace: <workspace>}
      - {v: 1, seq: 2, type: start, mode: command, request: {mode: exec, command: touch, args: [<root>/ran]}}
    expect:
      files: {ran: null}
      frames:
        $includes:
          - {type: error, message: command frame in command mode requires request object}
          - {type: error, message: stream has already been started, inputSeq: 2}
  - id: undecoded-frames-have-no-input-seq
    title: A frame that cannot be decoded has no inputSeq, whatever came before it
    stdin: [{v: 1, seq: 8, type: ping}, {v: 2, seq: 9, type: eof}, {seq: 9, type: eof}, {v: 1, seq: "9", type: eof}, "5", {v: 1, seq: 9}]
    expect:
      frames:
        - {seq: 0, inputSeq: 8}
        - {seq: 1, message: frame version must be 1, inputSeq: {$absent: true}}
        - {seq: 2, message: frame version must be 1, inputSeq: {$absent: true}}
        - {seq: 3, message: frame seq must be a non-negative integer, inputSeq: {$absent: true}}
        - {seq: 4, message: frame must be a JSON object, inputSeq: {$absent: true}}
        - {seq: 5, message: frame type must be a non-empty string, inputSeq: {$absent: true}}
  - id: eof-before-start
    title: Before a start, eof has only a stop reason too
    spec: stream#ending
    stdin: [{v: 1, seq: 4, type: eof}]
    expect: {frames: [{$equals: {v: 1, seq: 0, type: result, stopReason: eof}}]}
  - id: sigterm-before-start
    title: SIGTERM before a start gives a result with only a stop reason
    spec: stream#ending
    stdin: [{v: 1, seq: 0, type: ping}]
    steps: [wait: {frames: [{}]}, signal: SIGTERM, within: 10, wait: {frames: [{}, {}]}, close: stdin]
    expect: {frames: [{}, {$equals: {v: 1, seq: 1, type: result, stopReason: cancelled}}]}
