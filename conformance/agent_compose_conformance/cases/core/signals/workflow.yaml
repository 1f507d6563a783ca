defaults:
  spec: workflow#abort
  command: workflow --script-file flow.js <roots> --run-id r1 --concurrency 1
  steps: [wait: {calls: {$includes: [{prompt: HOLD}]}}, signal: SIGTERM]
  expect: {result: {status: aborted, error: {message: workflow aborted, name: WorkflowAbortError}}}
cases:
  - id: abort
    title: SIGTERM aborts the run, keeps finished work, and skips the running agent
    script: await agent("first"); return agent("HOLD")
    expect:
      result: {agents: [{status: done}, {status: skipped}]}
      events: {$last: {type: workflow_error, status: aborted, message: workflow aborted}}
      files: {state/workflows/runs/r1/run.json: {json: {status: aborted}}}
      survivors: []
  - id: not-null-in-parallel
    title: parallel() does not turn an abort into null, and queued agents never start
    script: await parallel([() => agent("HOLD"), () => agent("queued")]); log("went on"); return 1
    expect: {result: {logs: []}, calls: [{}]}
  - id: not-null-in-pipeline
    title: pipeline() does not turn an abort into null
    script: return pipeline(["HOLD"], item => agent(item), () => log("went on"))
    expect: {result: {logs: []}}
  - id: no-agent-after-an-abort
    title: After an abort, a new call is refused
    script: await agent("HOLD").catch(() => {}); return agent("later")
    expect: {calls: [{}], result: {agents: [{status: skipped}]}}
  - id: nested
    title: An abort reaches a nested workflow
    script: |
      return workflow({ script: 'export const meta = { name: "child", description: "d" }; return agent("HOLD")' })
    expect: {files: {state/workflows/runs/r1/nested/n1.json: {json: {status: aborted}}}}
  - id: ready-file
    title: A workflow has a ready file too
    spec: prompt#the-ready-file
    env: {AGENT_COMPOSE_INTERNAL_EXECUTION_READY_FILE: <root>/ready}
    script: return agent("HOLD")
    steps: [wait: {calls: [{}], files: {ready: {text: {$same: pid}}}}, signal: SIGTERM]
    expect: {files: {ready: null}}
  - id: every-provider
    title: An abort stops the provider, and the agent's end is announced and stored
    providers: [claude, gemini, opencode, pi]
    flags: --provider <provider>
    script: 'return agent("HOLD", { timeoutMs: 600000 })'
    steps: [wait: {calls: [{}]}, signal: SIGTERM]
    expect:
      survivors: []
      events: {$includes: [{type: agent_end, agent: {status: skipped}}]}
      files: {state/workflows/runs/r1/agents/a1/record.json: {json: {status: skipped, result: {$absent: true}}}}
