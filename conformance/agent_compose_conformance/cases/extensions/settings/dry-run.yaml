defaults:
  spec: extensions#dry-run
  command: workflow --script-file flow.js <roots>
  flags: --dry-run --run-id trial
cases:
  - id: placeholders
    title: Nothing starts, and each answer has the right shape
    script: |
      const schema = { type: "object", properties: { n: { type: "integer", minimum: 3 } }, required: ["n"] }
      return [typeof await agent("a", { isolation: "worktree" }), await agent("b", { schema })]
    expect:
      calls: []
      result: {dryRun: true, result: [string, {n: {$atLeast: 3}}]}
      files: {state/workflows/runs/trial/run.json: {json: {dryRun: true}}, state/workflows/worktrees/trial: null}
  - id: never-reused
    title: A resume does not take a placeholder for an answer
    script: return agent("a")
    expect: {calls: []}
    then: [{flags: --resume-run-id trial, expect: {calls: [{prompt: a}], result: {result: "r:a"}}}]
