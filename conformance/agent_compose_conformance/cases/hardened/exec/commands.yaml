defaults:
  spec: hardened#commands
  command: exec --request-file job/request.json <roots>
  request: {mode: exec, command: sh}
cases:
  - id: stdin-is-empty
    title: A command that reads stdin gets end of file
    request: {args: [-c, echo started; cat; echo ended]}
    steps: [wait: &started {stdout: {$startsWith: "started\n"}}, within: 4]
    expect: {result: {stdout: "started\nended\n"}}
  - id: timeout-with-a-held-pipe
    title: A timeout ends the wait for a background process that holds the pipe
    requires: [bash]
    request: {command: bash, args: [-c, "set -m; sleep 600 & echo started"], timeoutMs: 1000}
    steps: [wait: *started, within: 5]
    expect: {exitCode: 1, stderr: {$contains: command timed out after 1000ms}}
  - id: cancel-with-a-held-pipe
    title: A cancellation ends the wait for a background process that holds the pipe
    request: {args: [-c, "(trap '' TERM; echo started; exec sleep 600) & wait"]}
    steps: [wait: *started, signal: SIGTERM, within: 4]
    expect: {result: {cancelled: true}}
  - id: back-pressure
    title: A reader that stalls holds the command back
    request: {args: [-c, "head -c 33554432 /dev/zero; touch <root>/finished"], maxOutputBytes: 16}
    steps: [pause: stdout, settle: job/stdout.txt, check: {files: {finished: null}}, resume: stdout]
    expect: {result: {success: true}, files: {job/stdout.txt: {size: 33554432}, finished: {}}}
  - id: reader-goes-away
    title: When the reader goes away the command finishes, and its artifacts are whole
    request: {args: [-c, "echo started; until [ -e <root>/stand-in/gates/gone ]; do sleep 0.01; done; head -c 1000000 /dev/zero"]}
    steps: [wait: *started, close: stdout, open: gone]
    expect:
      exitCode: {$atLeast: 0}
      files: {job/stdout.txt: {size: 1000008}, job/command-result.json: {json: {exitCode: 0}}}
  - id: missing-folder
    title: A missing cwd is named
    request: {args: [-c, "true"], cwd: <root>/absent}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: <root>/absent}}
  - id: nested-runtime
    title: A command that calls the runtime again leaves the outer one's ready file alone
    env: {AGENT_COMPOSE_INTERNAL_EXECUTION_READY_FILE: <root>/ready}
    files: {inner/request.json: {json: {mode: exec, command: "true"}}}
    request: {args: [-c, "<command> exec --request-file <root>/inner/request.json > /dev/null; echo started; exec sleep 600"]}
    steps: [wait: *started, check: {files: {ready: {text: {$same: pid}}}}, signal: SIGTERM]
    expect: {result: {cancelled: true}, files: {inner/command-result.json: {json: {success: true}}}}
  - id: cap-inside-a-character
    title: The cap cuts before a character, not through it
    request: {command: printf, args: [a世界], maxOutputBytes: 5}
    expect: {result: {stdout: a世, output: a世, stdoutTruncated: true}}
  - id: marker-in-the-output
    title: A result marker in the command's output is escaped inside the result
    spec: hardened#answers-and-transcripts
    request: {command: echo, args: [__COMMAND_RESULT__]}
    expect: {result: {stdout: "__COMMAND_RESULT__\n"}}
