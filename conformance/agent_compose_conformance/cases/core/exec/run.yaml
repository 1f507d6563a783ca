defaults:
  spec: exec#the-result-line
  command: exec --request-file job/request.json <roots>
  request: {mode: exec, command: sh}
cases:
  - id: fields
    title: The result has its fields in order, and the artifacts' paths
    request: {args: [-c, echo out]}
    expect:
      stderr: ""
      result:
        $keys: [stdout, stderr, output, exitCode, success, cancelled, stdoutTruncated, stderrTruncated, outputTruncated, artifacts]
        stdout: "out\n"
        stderr: ""
        output: "out\n"
        exitCode: 0
        success: true
        cancelled: false
        stdoutTruncated: false
        stderrTruncated: false
        outputTruncated: false
        artifacts: {stdout: <root>/job/stdout.txt, stderr: <root>/job/stderr.txt, output: <root>/job/output.txt,
                    request: <root>/job/command-request.json, result: <root>/job/command-result.json}
  - id: no-newline-before-the-marker
    title: The marker follows the command's output directly
    request: {args: [-c, printf partial]}
    expect: {stdout: {$regex: '\Apartial__COMMAND_RESULT__\{[^\n]*\}\n\Z'}}
  - id: exit-code
    title: A command that fails is a result, and the runtime exits 0
    request: {args: [-c, echo bad >&2; exit 3]}
    expect:
      result: {exitCode: 3, success: false, stderr: "bad\n"}
      stderr: "bad\ncommand exited with code 3\n"
  - id: killed
    title: A command killed by a signal has the code 1
    request: {args: [-c, kill -KILL $$]}
    expect: {result: {exitCode: 1, success: false, cancelled: false}}
  - id: cannot-start
    title: A command that cannot be started is an error with no result
    request: {command: no-such-program}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: no-such-program}}
  - id: default-signals
    title: The command does not inherit an ignored SIGPIPE
    spec: exec#defaults-and-environment
    request: {args: [-c, kill -PIPE $$; echo survived]}
    expect: {result: {stdout: "", exitCode: 1}}
  - id: mirrored-live
    title: Both streams are mirrored while the command runs, and output has them as they arrived
    spec: exec#output-and-artifacts
    request:
      args:
        - -c
        - |
          gate() { until [ -e <root>/stand-in/gates/$1 ]; do sleep 0.01; done; }
          echo one; gate first; echo two >&2; gate second; echo three
    steps: [wait: {stdout: "one\n"}, open: first, wait: {stderr: "two\n"}, open: second]
    expect:
      result: {stdout: "one\nthree\n", stderr: "two\n", output: "one\ntwo\nthree\n"}
      files:
        job/stdout.txt: {text: "one\nthree\n"}
        job/stderr.txt: {text: "two\n"}
        job/output.txt: {text: "one\ntwo\nthree\n"}
  - id: bytes
    title: Bytes that are not UTF-8 are mirrored and stored as they are
    spec: exec#output-and-artifacts
    request: {command: printf, args: ['a\377\000\r\n']}
    expect:
      stdoutHex: {$startsWith: 61ff000d0a5f5f}
      result: {stdout: "a\ufffd\0\r\n"}
      files: {job/stdout.txt: {hex: 61ff000d0a}}
  - id: capped
    title: The result keeps maxOutputBytes of each stream, floored, and the files keep all
    spec: exec#output-and-artifacts
    request: {args: [-c, printf 0123456789], maxOutputBytes: 4.9}
    expect:
      stdout: {$startsWith: 0123456789__}
      result: {stdout: "0123", output: "0123", stdoutTruncated: true, outputTruncated: true, stderrTruncated: false}
      files: {job/stdout.txt: {text: "0123456789"}}
  - id: exactly-at-the-cap
    title: Streams that just fit are not truncated, although their sum is
    spec: exec#output-and-artifacts
    request: {args: [-c, printf éé; printf abcd >&2], maxOutputBytes: 4}
    expect: {result: {stdout: éé, stderr: abcd, stdoutTruncated: false, stderrTruncated: false, outputTruncated: true}}
  - id: default-cap
    title: A cap below one is the default of 1 MiB
    spec: exec#output-and-artifacts
    request: {args: [-c, "head -c 3000000 /dev/zero | tr '\\0' x >&2"], maxOutputBytes: 0}
    expect: {result: {stderr: {$length: 1048576}, stderrTruncated: true}, files: {job/stderr.txt: {size: 3000000}}}
  - id: artifact-folder
    title: A named artifact folder is made
    spec: exec#output-and-artifacts
    request: {args: [-c, echo out], artifactDir: <root>/new/deep}
    expect:
      result: {artifacts: {stdout: <root>/new/deep/stdout.txt}}
      files:
        new/deep: {entries: [command-request.json, command-result.json, output.txt, stderr.txt, stdout.txt]}
        job: {entries: [request.json]}
  - id: old-artifacts-are-replaced
    title: Artifacts of an earlier command are replaced, not added to
    spec: exec#output-and-artifacts
    files: {job/stdout.txt: "an earlier, longer text\n"}
    request: {args: [-c, echo new]}
    expect: {files: {job/stdout.txt: {text: "new\n"}}}
  - id: stored-request
    title: The request is rewritten in place, with defaults filled in and unknown fields kept
    spec: exec#output-and-artifacts
    command: exec --request-file job/command-request.json <roots>
    files: {job/command-request.json: '{"mode": "exec", "command": "true", "ticket": {"id": 7}}'}
    expect:
      files:
        job/command-request.json:
          text: {$regex: '\A\{[^\n]*"ticket":\{"id":7\}[^\n]*\}\n\Z'}
          json: {mode: exec, command: "true", cwd: <workspace>, env: {}, maxOutputBytes: 1048576, artifactDir: <root>/job,
                 stateRoot: <state>, runtimeRoot: <runtime>, home: <home>}
  - id: stored-result
    title: The stored result is the printed one, compact
    spec: exec#output-and-artifacts
    request: {args: [-c, echo out; exit 2]}
    expect: {files: {job/command-result.json: {json: {$same: result}, text: {$regex: '\A\{"stdout":"out[^\n]*\}\n\Z'}}}}
  - id: timeout
    title: A command past its timeout is an error with no result
    spec: exec#timeout-and-cancellation
    request: {command: sleep, args: ["600"], timeoutMs: 200}
    expect: {exitCode: 1, result: null, stderr: {$contains: command timed out after 200ms}}
  - id: timeout-ignored
    title: A command that ignores SIGTERM at its timeout is killed
    spec: exec#timeout-and-cancellation
    request: {args: [-c, "trap '' TERM; sleep 600"], timeoutMs: 300}
    expect: {exitCode: 1, result: null, stderr: {$contains: command timed out after 300ms}}
  - id: zero-timeout
    title: A timeout of 0 is none
    spec: exec#timeout-and-cancellation
    request: {args: [-c, sleep 0.1; echo done], timeoutMs: 0}
    expect: {result: {stdout: "done\n", success: true}}
  - id: unused-timeout
    title: A timeout that is not reached neither holds the runtime open nor stops the command
    spec: exec#timeout-and-cancellation
    request: {args: [-c, sleep 0.7; echo done], timeoutMs: 600000}
    expect: {result: {stdout: "done\n", success: true}, files: {job/command-request.json: {json: {timeoutMs: 600000}}}}
  - id: negative-limits
    title: A timeout below 0 is none, and a cap below 1 is the default
    spec: exec#timeout-and-cancellation
    request: {args: [-c, sleep 0.1; echo done], timeoutMs: -5, maxOutputBytes: 0.5}
    expect: {result: {stdout: "done\n", success: true}, files: {job/command-request.json: {json: {maxOutputBytes: 1048576}}}}
  - id: timeout-asks-first
    title: At the timeout the whole group gets SIGTERM and time to tidy up, and a clean exit is still a timeout
    spec: exec#timeout-and-cancellation
    request:
      args: [-c, "trap 'sleep 0.2; echo tidied; exit 0' TERM; sleep 600 >/dev/null 2>&1 & mkdir <root>/stand-in/processes/background.$!; wait"]
      timeoutMs: 1000
    expect:
      exitCode: 1
      stdout: "tidied\n"
      stderr: {$contains: command timed out after 1000ms}
      survivors: []
      files: {job/stdout.txt: {text: "tidied\n"}, job/command-result.json: null}
  - id: timeout-kills-the-group
    title: SIGKILL follows soon, and goes to the whole group too
    spec: exec#timeout-and-cancellation
    request:
      args: [-c, "trap '' TERM; sleep 600 >/dev/null 2>&1 & mkdir <root>/stand-in/processes/background.$!; echo started; wait"]
      timeoutMs: 1000
    steps: [wait: {stdout: "started\n"}, within: 7]
    expect: {exitCode: 1, result: null, survivors: []}
  - id: cap-across-chunks
    title: The cap counts bytes across chunks, for each stream by itself
    spec: exec#output-and-artifacts
    request:
      maxOutputBytes: 5
      args:
        - -c
        - |
          gate() { until [ -e <root>/stand-in/gates/$1 ]; do sleep 0.01; done; }
          printf éa >&2; gate first; printf bc >&2; gate second; printf de >&2; gate third; printf x
    steps: [wait: {stderr: éa}, open: first, wait: {stderr: éabc}, open: second, wait: {stderr: éabcde}, open: third]
    expect:
      result: {stdout: x, stderr: éabc, output: éabc, stdoutTruncated: false, stderrTruncated: true, outputTruncated: true}
      files: {job/stderr.txt: {text: éabcde}, job/output.txt: {text: éabcdex}}
  - id: smallest-cap
    title: A cap of 1 keeps one byte, and the stored request has it
    spec: exec#output-and-artifacts
    request: {args: [-c, printf abc], maxOutputBytes: 1}
    expect: {result: {stdout: a, stdoutTruncated: true}, files: {job/command-request.json: {json: {maxOutputBytes: 1}}}}
  - id: output-after-the-exit
    title: Output that a background process writes before it closes the pipes is kept
    spec: exec#output-and-artifacts
    request: {args: [-c, "(sleep 0.2; echo late) & echo early"]}
    expect: {result: {stdout: "early\nlate\n"}, files: {job/stdout.txt: {text: "early\nlate\n"}}}
  - id: every-artifact-is-replaced
    title: Each of the five artifacts is replaced, also by nothing
    spec: exec#output-and-artifacts
    files: {job/stderr.txt: old, job/output.txt: old, job/stdout.txt: old, job/command-request.json: <999*x>, job/command-result.json: <999*x>}
    request: {args: [-c, exit 1]}
    expect:
      stderr: "command exited with code 1\n"
      files:
        job/stdout.txt: {text: ""}
        job/stderr.txt: {text: ""}
        job/output.txt: {text: ""}
        job/command-request.json: {json: {mode: exec}}
        job/command-result.json: {json: {exitCode: 1, success: false}}
  - id: stored-request-has-its-own-values
    title: The stored request keeps what was given, and its env is the request's alone
    spec: exec#output-and-artifacts
    env: {INHERITED: secret}
    files: {inner: {folder: true}}
    request: &own {args: [-c, "true"], env: {OWN: "1"}, cwd: <root>/inner, home: <root>/h, stateRoot: <root>/s/t, artifactDir: <root>/out}
    expect: {files: {out/command-request.json: {json: {<<: *own, env: {$equals: {OWN: "1"}}, runtimeRoot: <root>/s/runtime}}}}
  - id: relative-artifact-folder
    title: A relative artifact folder starts at the runtime's own folder, and the result has it in full
    spec: exec#output-and-artifacts
    request: {args: [-c, echo out], artifactDir: out}
    expect: {result: {artifacts: {stdout: <root>/out/stdout.txt, result: <root>/out/command-result.json}}}
