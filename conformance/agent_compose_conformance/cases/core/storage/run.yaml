defaults:
  spec: runs#the-run-folder
  command: workflow --script-file flow.js <roots> --run-id r1
cases:
  - id: completed
    title: run.json holds the outcome of a completed run
    script: phase("One"); log("note"); return [await agent("a")]
    expect:
      files:
        state/workflows/runs/r1/run.json:
          json:
            schemaVersion: 1
            runId: r1
            status: completed
            meta: {name: flow}
            phases: [One]
            logs: [note]
            result: ["r:a"]
            agentCount: 1
            startedAt: &time {$regex: '^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$'}
            completedAt: *time
            durationMs: {$atLeast: 0}
            error: {$absent: true}
            resumedFrom: {$absent: true}
  - id: file-format
    title: Stored JSON is private, indented by two, and ends with a newline
    script: |
      return workflow({ script: 'export const meta = { name: "child", description: "d" }; return agent("é")' })
    expect:
      files:
        state/workflows/runs/r1/run.json: &format
          {mode: "0600", text: {$startsWith: "{\n  \"schemaVersion\": 1,\n", $contains: "r:é", $endsWith: "\n}\n"}}
        state/workflows/runs/r1/agents/a1/record.json: *format
        state/workflows/runs/r1/nested/n1.json: *format
  - id: while-running
    title: The run, its events and a running agent are on disk while it runs
    script: return agent("a")
    provider: {do: [wait: seen, echo]}
    steps:
      - wait: {calls: [{}]}
      - wait:
          files:
            state/workflows/runs/r1/run.json: {json: {status: running, completedAt: {$absent: true}}}
            state/workflows/runs/r1/agents/a1/record.json: {json: {status: running, startedAt: *time, result: {$absent: true}}}
            state/workflows/runs/r1/events.jsonl: {lines: [{type: workflow_start}, {type: agent_start}]}
      - open: seen
    expect: {result: {status: completed}}
  - id: failed
    title: run.json holds the error of a failed run, and no result
    script: throw new Error("bad")
    expect:
      files:
        state/workflows/runs/r1/run.json:
          json: {status: failed, error: {message: "Error: bad"}, result: {$absent: true}, agentCount: 0, completedAt: *time}
  - id: never-parsed
    title: A script that never parsed is stored with no meta and an empty hash
    source: return 1
    expect: {files: {state/workflows/runs/r1/run.json: {json: {status: failed, scriptHash: "", meta: {$absent: true}}}}}
  - id: null-is-present
    title: A null result is stored, not left out
    script: 'return agent("SAY:null", { schema: {} })'
    expect:
      result: {status: completed, result: null}
      files:
        state/workflows/runs/r1/run.json: {json: {result: null}}
        state/workflows/runs/r1/agents/a1/record.json: {json: {result: null}}
  - id: events
    title: events.jsonl holds the events of stderr, without their marker
    script: phase("One"); log("two\nlines"); return agent("a")
    expect: {eventTypes: {$length: 6}, files: {state/workflows/runs/r1/events.jsonl: {lines: {$same: events}}}}
  - id: cannot-store
    title: A run whose record cannot be stored fails
    script: await agent("a"); return agent("b")
    provider: {when: {a: [shell: touch <state>/workflows/runs/r1/agents/a2, echo]}}
    validate: false
    expect: {result: {status: failed}}
  - id: record
    title: A record has every field, the unset strings empty, and the result line repeats it
    spec: runs#agent-records
    script: return agent("Hello")
    expect:
      files: {state/workflows/runs/r1/agents/a1/record.json: {json: {$same: result.agents.0}}}
      result:
        agents:
          - {schemaVersion: 1, agentId: a1, invocationKey: "root/agent:0", index: 1, label: agent 1, phase: "",
             provider: codex, model: "", effort: "", agentType: "", isolation: "", status: done, promptPreview: Hello,
             providerSessionId: thread-1, worktreePath: "", gitStatus: "", worktreeHead: {$absent: true},
             result: "r:Hello", error: {$absent: true}, startedAt: *time, completedAt: *time, durationMs: {$atLeast: 0}}
  - id: record-before-the-next-agent
    title: A finished agent's record is on disk before the script goes on
    spec: runs#agent-records
    script: await agent("first"); return agent("second")
    provider: {when: {second: [wait: seen, echo]}}
    steps:
      - wait: {calls: [{}, {}]}
      - check: {files: {state/workflows/runs/r1/agents/a1/record.json: {json: {status: done, result: "r:first"}}}}
      - open: seen
    expect: {result: {status: completed}}
  - id: prompt-preview
    title: The preview is the first 200 UTF-16 units, even if that cuts a character
    spec: runs#agent-records
    script: 'await agent("😀".repeat(150)); return agent("x".repeat(199) + "😀")'
    expect:
      result: {agents: [{promptPreview: <100*😀>}, {}]}
      files: {state/workflows/runs/r1/agents/a2/record.json: {text: {$contains: '"promptPreview": "<199*x>\ud83d"'}}}
  - id: nested
    title: A nested run is stored with its key, hashes and result
    spec: runs#nested-runs
    files: {child.js: &child 'export const meta = { name: "child", description: "d" }; return args.n'}
    script: 'await workflow("child.js", { n: 1 }); return workflow("child.js", { n: 2 })'
    expect:
      files:
        state/workflows/runs/r1/nested/n2.json:
          json: {schemaVersion: 1, nestedId: n2, invocationKey: "root/workflow:1:child", status: completed,
                 meta: {name: child}, argsHash: {$hash: '{"n":2}'}, scriptHash: {$hash: *child}, result: 2,
                 startedAt: *time, completedAt: *time}
  - id: nested-failure
    title: A nested run that fails is stored as failed, although its parent goes on
    spec: runs#nested-runs
    files: {child.js: 'export const meta = { name: "child", description: "d" }; throw new Error("inner")'}
    script: return workflow("child.js").catch(() => "caught")
    expect:
      result: {result: caught}
      files: {state/workflows/runs/r1/nested/n1.json: {json: {status: failed, error: {message: "Error: inner"}, result: {$absent: true}}}}
  - id: failed-after-work
    title: A failed run is stored with its hashes, phases, logs and agents, and a failed agent with its times
    flags: --args-file args.json
    files: {args.json: "[1]"}
    source: &failing 'export const meta = { name: "n", description: "d" }; phase("One"); log("note"); await agent("a"); return agent("FAIL")'
    expect:
      files:
        state/workflows/runs/r1/run.json:
          json: {status: failed, meta: {name: n}, argsHash: {$hash: "[1]"}, scriptHash: {$hash: *failing}, phases: [One], logs: [note],
                 agentCount: 2, error: {$same: result.error}, startedAt: *time, durationMs: {$atLeast: 1}}
        state/workflows/runs/r1/agents/a2/record.json:
          json: {status: error, error: {message: {$contains: failed}}, startedAt: *time, completedAt: *time, durationMs: {$atLeast: 1}}
        state/workflows/runs/r1/events.jsonl: {mode: "0600", lines: {$same: events}}
  - id: durations
    title: Durations are in milliseconds
    spec: runs#agent-records
    script: |
      return workflow({ script: 'export const meta = { name: "child", description: "d" }; return agent("a")' })
    provider: {do: [shell: sleep 0.2, echo]}
    expect:
      result: {durationMs: &long {$atLeast: 200}, agents: [{durationMs: *long}]}
      events: {$last: {durationMs: *long}}
      files:
        state/workflows/runs/r1/run.json: {json: {durationMs: *long}}
        state/workflows/runs/r1/nested/n1.json: {json: {durationMs: *long}}
  - id: nested-while-running
    title: A nested run is on disk while it runs, and nested runs are numbered across branches
    spec: runs#nested-runs
    files: {child.js: 'export const meta = { name: "child", description: "d" }; return args ? agent("a") : 1'}
    script: 'await workflow("child.js"); return parallel([() => workflow("child.js", true)])'
    provider: {do: [wait: seen, echo]}
    steps:
      - wait: {calls: [{}]}
      - check:
          files:
            state/workflows/runs/r1/nested/n2.json:
              json: {status: running, invocationKey: "root/parallel:0/workflow:0:child", completedAt: {$absent: true}}
      - open: seen
    expect: {files: {state/workflows/runs/r1/nested/n1.json: {json: {result: 1, argsHash: {$hash: "null"}}}}}
  - id: failure-before-the-start
    title: A run that fails before its script starts is stored with its error and its event
    flags: --resume-run-id absent
    script: return 1
    expect:
      result: {meta: {name: flow}}
      files:
        state/workflows/runs/r1/run.json: {json: {status: failed, resumedFrom: absent, meta: {name: flow}, error: {$same: result.error}}}
        state/workflows/runs/r1/events.jsonl: {lines: [{type: workflow_error, status: failed}]}
  - id: known-from-the-start
    title: A running run already has its meta and hashes, and a running record its settings
    flags: --model m1
    source: &running 'export const meta = { name: "n", description: "d" }; return agent("a")'
    provider: {do: [wait: seen, echo]}
    steps:
      - wait: {calls: [{}]}
      - check:
          files:
            state/workflows/runs/r1/run.json: {json: {meta: {name: n}, scriptHash: {$hash: *running}, argsHash: {$hash: "null"}, startedAt: *time}}
            state/workflows/runs/r1/agents/a1/record.json: {json: {model: m1, promptPreview: a, completedAt: {$absent: true}}}
      - open: seen
    expect: {result: {status: completed}}
