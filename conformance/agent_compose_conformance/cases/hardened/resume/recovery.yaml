defaults:
  spec: hardened#resume-never-pays-twice
  command: workflow --script-file flow.js <roots> --concurrency 1
  flags: --run-id old
  script: return [await agent("one"), await agent("two")]
cases:
  - id: folder-without-a-record
    title: An agent folder with no record runs again, and the others are reused
    then:
      - flags: &resume --run-id new --resume-run-id old
        files: {state/workflows/runs/old/agents/a2/record.json: null}
        validate: false
        expect: &second {calls: [{prompt: two}], result: {result: ["r:one", "r:two"]}}
  - id: empty-record
    title: An agent with an empty record runs again, and the others are reused
    then: [{flags: *resume, files: {state/workflows/runs/old/agents/a2/record.json: ""}, expect: *second}]
  - id: chain
    title: A resumed run that failed early leads on to the run that it resumed
    script: if (args) throw new Error("early"); return [await agent("one"), await agent("two")]
    then:
      - flags: --run-id new --resume-run-id old --args-file args.json
        files: {args.json: "true"}
        expect: {result: {status: failed, agents: []}}
      - {flags: --run-id newer --resume-run-id new, expect: {calls: [], result: {result: ["r:one", "r:two"]}}}
  - id: edited-script
    title: Resuming after an edit says why nothing is reused
    then: [{flags: *resume, script: return agent("one"), expect: {calls: [{}], warnings: [{$contains: script}]}}]
