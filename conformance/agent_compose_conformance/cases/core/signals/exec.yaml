defaults:
  spec: exec#timeout-and-cancellation
  command: exec --request-file job/request.json <roots>
  request: {mode: exec, command: sh}
  steps: [wait: {stdout: "started\n"}, signal: SIGTERM]
cases:
  - id: cancel
    title: SIGTERM gives a cancelled result with the code 143 and the output so far
    request: {args: [-c, echo started; exec sleep 600]}
    expect:
      result: {stdout: "started\n", exitCode: 143, cancelled: true, success: false}
      files: {job/command-result.json: {json: {cancelled: true}}}
  - id: whole-group
    title: A cancellation reaches the command's whole process group
    request: {args: [-c, "sleep 600 & mkdir <root>/stand-in/processes/background.$!; echo started; wait"]}
    expect: {result: {cancelled: true}, survivors: []}
  - id: clean-exit-is-no-success
    title: A command that exits 0 when it is cancelled did not succeed
    request: {args: [-c, "trap 'echo tidied; exit 0' TERM; echo started; while :; do sleep 0.02; done"]}
    expect: {result: {stdout: "started\ntidied\n", exitCode: 0, cancelled: true, success: false}}
  - id: ready-file
    title: exec has a ready file too
    spec: prompt#the-ready-file
    env: {AGENT_COMPOSE_INTERNAL_EXECUTION_READY_FILE: <root>/ready}
    request: {args: [-c, echo started; exec sleep 600], timeoutMs: 600000}
    steps: [wait: {stdout: "started\n", files: {ready: {text: {$same: pid}}}}, signal: SIGTERM]
    expect: {result: {cancelled: true}, files: {ready: null}}
  - id: own-exit-code
    title: A cancelled command that exits by itself keeps its code
    request: {args: [-c, "trap 'exit 9' TERM; echo started; while :; do sleep 0.02; done"]}
    expect: {result: {exitCode: 9, cancelled: true, success: false}}
