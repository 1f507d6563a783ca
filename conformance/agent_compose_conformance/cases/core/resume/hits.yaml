defaults:
  spec: runs#resume
  command: workflow --script-file flow.js <roots> --concurrency 1
  flags: --run-id old
  script: return agent("a")
cases:
  - id: hit
    title: A finished agent is reused, with its own status and event
    then:
      - flags: &resume --run-id new --resume-run-id old
        expect:
          calls: []
          eventTypes: [workflow_start, agent_cached, workflow_complete]
          result: {result: "r:a", agents: [{status: cached, result: "r:a", durationMs: 0, startedAt: {$absent: true}}]}
          files:
            state/workflows/runs/new/run.json: {json: {resumedFrom: old}}
            state/workflows/runs/new/agents/a1/record.json: {json: {status: cached}}
            state/workflows/runs/old/agents/a1/record.json: {json: {status: done}}
  - id: only-when-asked
    title: Without --resume-run-id nothing is reused
    then: [{flags: --run-id new, expect: {calls: [{prompt: a}]}}]
  - id: failed-agent-runs-again
    title: The script runs from the top, and only the agent that failed runs again
    script: log("top"); return [await agent("one"), await agent("two")]
    provider: {when: {two: [begin, fail: failed]}}
    expect: {result: {status: failed}}
    then:
      - flags: *resume
        expect: {calls: [{prompt: two}], result: {result: ["r:one", "r:two"], logs: [top], agents: [{status: cached}, {status: done}]}}
  - id: after-an-abort
    title: An aborted run resumes at the agent that was skipped
    script: return [await agent("one"), await agent("two")]
    provider: {when: {two: [hang]}}
    steps: [wait: {calls: [{}, {}]}, signal: SIGTERM]
    expect: {result: {status: aborted}}
    then: [{flags: *resume, expect: {calls: [{prompt: two}], result: {status: completed}}}]
  - id: after-a-kill
    title: A killed run resumes, and its running agent is no hit
    script: return [await agent("one"), await agent("two")]
    provider: {when: {two: [hang]}}
    steps: [wait: {calls: [{}, {}]}, signal: SIGKILL]
    expect: {exitCode: -9}
    then: [{flags: *resume, expect: {calls: [{prompt: two}], result: {result: ["r:one", "r:two"]}}}]
  - id: cached-is-reusable
    title: A resumed run can itself be resumed
    then:
      - flags: *resume
      - {flags: --run-id newer --resume-run-id new, expect: {calls: [], result: {result: "r:a"}}}
  - id: changed-args
    title: Changed args rerun only the agents whose input changed
    flags: --run-id old --args-file args.json
    files: {args.json: '"one"'}
    script: return [await agent("fixed"), await agent(args)]
    then:
      - flags: --run-id new --resume-run-id old --args-file args.json
        files: {args.json: '"two"'}
        expect: {calls: [{prompt: two}], result: {result: ["r:fixed", "r:two"]}}
  - id: changed-model
    title: Another model is another input
    then: [{flags: --run-id new --resume-run-id old --model other, expect: {calls: [{model: other}]}}]
  - id: changed-script
    title: Any edit of the script reruns its agents
    then: [{flags: *resume, script: return agent("a") // edited, expect: {calls: [{prompt: a}]}}]
  - id: unchanged-nested-script
    title: An edit of the parent leaves a nested script's agents reusable
    files: {child.js: 'export const meta = { name: "child", description: "d" }; return agent("inner")'}
    script: return workflow("child.js")
    then: [{flags: *resume, script: 'return [await workflow("child.js")]', expect: {calls: [], result: {result: ["r:inner"]}}}]
  - id: matched-by-key
    title: A hit goes by key, not by the agent's number
    flags: --run-id old --args-file args.json
    files: {args.json: '["one", "two"]'}
    script: for (const key of args) await agent(key, { key }); return 1
    then:
      - flags: --run-id new --resume-run-id old --args-file args.json
        files: {args.json: '["two", "one"]'}
        expect: {calls: [], result: {agents: [{agentId: a1, result: "r:two"}, {agentId: a2, result: "r:one"}]}}
  - id: falsy-results
    title: Results of null, false and 0 are hits
    script: 'return Promise.all(["null", "false", "0"].map(text => agent("SAY:" + text, { schema: {} })))'
    then: [{flags: *resume, expect: {calls: [], result: {result: [null, false, 0]}}}]
  - id: hits-cost-budget
    title: A reused result counts against the budget
    script: await agent("SAY:123456"); return budget.spent()
    then: [{flags: *resume, expect: {calls: [], result: {result: 2}}}]
  - id: schema-from-outside
    title: A schema that came from the args is a hit, whatever the order of its keys
    spec: runs#hashes
    flags: --run-id old --args-file args.json
    files: {args.json: '{"type": "number", "description": "d"}'}
    script: 'return agent("SAY:1", { schema: args })'
    then:
      - flags: --run-id new --resume-run-id old --args-file args.json
        files: {args.json: '{"description": "d", "type": "number"}'}
        expect: {calls: [], result: {result: 1}}
  - id: old-run-missing
    title: Resuming a run that does not exist is a failed run
    spec: runs#refused-runs
    flags: --run-id new --resume-run-id absent
    expect: {result: {status: failed, error: {message: {$contains: absent}}}, eventTypes: [workflow_error], calls: []}
  - id: other-version
    title: A run of another schema version is refused
    spec: runs#refused-runs
    then:
      - flags: *resume
        files: {state/workflows/runs/old/run.json: {patch: {schemaVersion: 2}}}
        expect: &corrupt {calls: [], result: {status: failed, error: {message: "workflow run state is incompatible or corrupt: old"}}}
  - id: other-id
    title: A run whose id is not its folder's name is refused
    spec: runs#refused-runs
    then: [{flags: *resume, files: {state/workflows/runs/old/run.json: {patch: {runId: other}}}, expect: *corrupt}]
  - id: duplicate-key
    title: Two records with one key are refused
    spec: runs#refused-runs
    script: await agent("a"); return agent("b")
    then:
      - flags: *resume
        files: {state/workflows/runs/old/agents/a2/record.json: {patch: {invocationKey: "root/agent:0"}}}
        expect:
          result: {status: failed, error: {message: "workflow resume state contains invalid or duplicate invocationKey: root/agent:0"}}
  - id: done-without-a-result
    title: A done record with no result is refused
    spec: runs#refused-runs
    then:
      - flags: *resume
        files: {state/workflows/runs/old/agents/a1/record.json: {patch: {result: null}}}
        expect: {result: {status: failed, error: {message: "workflow resume state has reusable agent without result: a1"}}}
  - id: old-run-as-a-path
    title: The id of the run to resume must be an id, even if it leads to a run
    spec: runs#refused-runs
    then:
      - flags: --run-id new --resume-run-id ../runs/old
        expect:
          calls: []
          result: {status: failed, error: {message: "resumeRunId must match ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$"}}
  - id: hit-does-not-queue
    title: A hit is answered while the queue is full
    script: return Promise.all([agent("one").catch(() => 0), agent("two").then(log)])
    provider: {when: {one: [begin, fail: failed]}}
    then:
      - flags: *resume
        provider: {do: [wait: seen, echo]}
        steps: [wait: {events: {$includes: [{type: agent_cached, runId: new, agent: {agentId: a2, status: cached}}, {type: log}]}}, open: seen]
        expect:
          calls: [{prompt: one, thread: ""}]
          result: {agentCount: 2, agents: [{status: done}, {status: cached, providerSessionId: thread-2}]}
  - id: changed-provider
    title: Another provider is another input
    then: [{flags: --run-id new --resume-run-id old --provider claude, expect: {calls: [{provider: claude}]}}]
  - id: cached-without-a-result
    title: A cached record with no result is refused too
    spec: runs#refused-runs
    then:
      - flags: *resume
        files: {state/workflows/runs/old/agents/a1/record.json: {patch: {status: cached, result: null}}}
        expect: {result: {status: failed, error: {message: "workflow resume state has reusable agent without result: a1"}}}
  - id: only-finished-records
    title: A record that failed is no hit, even if it has a result, and a run without agents can be resumed
    then:
      - flags: *resume
        files: {state/workflows/runs/old/agents/a1/record.json: {patch: {status: error, error: {message: failed}}}}
        expect: {calls: [{}]}
      - {flags: --run-id empty, script: return 1}
      - {flags: --run-id later --resume-run-id empty, expect: {result: {status: completed}}}
