defaults:
  spec: workflow#the-result-line
  command: workflow --script-file flow.js <roots>
  script: return 1
cases:
  - id: completed
    title: A completed run has its fields in order, and a default id
    script: phase("One"); log("note"); return [await agent("Hello")]
    expect:
      stdout: {$regex: '\A__WORKFLOW_RESULT__\{[^\n]*\}\n\Z'}
      result:
        $keys: [runId, status, meta, result, phases, logs, agents, agentCount, durationMs]
        runId: {$regex: '^run_[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$'}
        status: completed
        meta: {name: flow, description: A case}
        result: ["r:Hello"]
        phases: [One]
        logs: [note]
        agents: [{status: done}]
        agentCount: 1
        error: {$absent: true}
  - id: failed
    title: A failed run exits 0, and reports the work done before the error
    script: phase("One"); log("note"); await agent("Hello"); throw new Error("late")
    expect:
      result:
        $keys: [runId, status, meta, error, phases, logs, agents, durationMs]
        status: failed
        error: {message: "Error: late"}
        phases: [One]
        logs: [note]
        agents: [{status: done, result: "r:Hello"}]
        result: {$absent: true}
      events: {$last: {type: workflow_error, status: failed, message: "Error: late"}}
  - id: events
    title: Each step is an event with the run's id
    spec: workflow#events
    flags: --run-id r1
    script: 'phase("One"); log("note"); return agent("Hello", { key: "greet", label: "Greeter" })'
    expect:
      events:
        - {type: workflow_start, runId: r1, meta: {name: flow, description: A case}}
        - {type: phase, runId: r1, title: One}
        - {type: log, runId: r1, message: note}
        - type: agent_start
          agent: &agent {agentId: a1, invocationKey: "root/key:greet", label: Greeter, phase: One, provider: codex, status: running}
        - {type: agent_end, agent: {<<: *agent, status: done}}
        - {type: workflow_complete, status: completed, durationMs: {$atLeast: 0}}
  - id: events-are-live
    title: Events and transcripts reach stderr while the run goes on
    spec: workflow#events
    script: return agent("Hello")
    provider: {do: [begin, say: "Working\n", wait: seen, finish]}
    steps:
      - wait: {eventTypes: [workflow_start, agent_start], stderr: {$regex: '(?m)^Working$'}}
      - open: seen
    expect: {result: {status: completed}}
  - id: longest-run-id
    title: A run id may have 128 characters, with dots, hyphens and underscores
    spec: workflow#before-the-run
    flags: --run-id 9._-<124*a>
    expect: {result: {runId: 9._-<124*a>, status: completed}}
  - id: run-id-with-a-path
    title: A run id that could leave the runs folder is refused
    spec: workflow#before-the-run
    flags: --run-id ../escape
    expect:
      exitCode: 1
      stdout: ""
      stderr: {$contains: "runId must match ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$"}
      files: {state/workflows/escape: null}
  - id: run-id-too-long
    title: A run id of 129 characters is refused
    spec: workflow#before-the-run
    flags: --run-id <129*a>
    expect: {exitCode: 1, stdout: "", stderr: {$contains: runId must match}}
  - id: resumes-itself
    title: A run cannot resume its own id
    spec: workflow#before-the-run
    flags: --run-id r1 --resume-run-id r1
    expect: {exitCode: 1, stdout: "", stderr: {$contains: workflow runId must differ from resumeRunId}}
  - id: run-id-taken
    title: A run id that exists is refused, and that run is not touched
    spec: workflow#before-the-run
    flags: --run-id r1
    then:
      - flags: --run-id r1
        script: return 2
        expect:
          exitCode: 1
          stdout: ""
          stderr: {$contains: "workflow run already exists: r1"}
          files: {state/workflows/runs/r1/run.json: {json: {status: completed, result: 1}}}
  - id: script-missing
    title: A missing script is a failed run that never started
    spec: workflow#before-the-run
    flags: --script-file absent.js
    expect:
      result: {status: failed, error: {message: {$contains: absent.js}}, meta: {$absent: true}}
      eventTypes: [workflow_error]
  - id: args-not-json
    title: An args file that is not JSON is a failed run that never started
    spec: workflow#before-the-run
    flags: --args-file args.json
    files: {args.json: "{a: 1}"}
    expect: {result: {status: failed}, eventTypes: [workflow_error]}
  - id: unknown-provider
    title: An unknown default provider is a failed run that never started
    spec: workflow#before-the-run
    flags: --provider llama
    expect:
      result: {status: failed, error: {message: {$startsWith: 'unsupported provider "llama"'}}}
      eventTypes: [workflow_error]
  - id: run-id-starts-plainly
    title: A run id starts with a letter or a digit
    spec: workflow#before-the-run
    flags: --run-id ..
    expect: {exitCode: 1, stdout: "", stderr: {$contains: runId must match}}
  - id: every-event-has-the-id
    title: The events of agents, branches and nested scripts have the run's id too
    spec: workflow#events
    flags: --run-id r1
    script: |
      await parallel([() => agent("FAIL")])
      await workflow({ script: 'export const meta = { name: "child", description: "d" }; log("inner"); return agent("a")' })
      throw "end"
    expect:
      events: {$every: {runId: r1}}
      eventTypes: [workflow_start, agent_start, agent_end, log, log, agent_start, agent_end, workflow_error]
