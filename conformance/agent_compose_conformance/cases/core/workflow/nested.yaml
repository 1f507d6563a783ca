defaults:
  spec: script#nested-workflows
  command: workflow --script-file flow.js <roots> --run-id r1
  files:
    child.js: |
      export const meta = { name: "child", description: "Beside the script" }
      return "beside"
cases:
  - id: inline
    title: An inline script runs with its own args
    script: |
      const script = 'export const meta = { name: "double", description: "d" }; return args.n * 2'
      return workflow({ script }, { n: 21 })
    expect: {result: {result: 42, meta: {name: flow}}, eventTypes: [workflow_start, workflow_complete]}
  - id: path-beside-the-script
    title: A path is tried beside the script before the workspace
    files: {workspace/child.js: 'export const meta = { name: "child", description: "d" }; return "workspace"'}
    script: 'return [await workflow("child.js"), await workflow({ scriptPath: "./child.js" })]'
    expect: {result: {result: [beside, beside]}}
  - id: path-in-the-workspace
    title: A path that is not beside the script is found in the workspace
    files: {workspace/flows/check: 'export const meta = { name: "check", description: "d" }; return "workspace"'}
    script: return workflow("flows/check")
    expect: {result: {result: workspace}}
  - id: name
    title: A name is tried in the workspace, then in the state root's library
    files:
      workspace/.agent-compose/workflows/both.js: 'export const meta = { name: "a", description: "d" }; return "workspace"'
      state/workflows/library/both.js: &library 'export const meta = { name: "b", description: "d" }; return "library"'
      state/workflows/library/shared.js: *library
    script: return [await workflow("both"), await workflow("shared")]
    expect: {result: {result: [workspace, library]}}
  - id: not-found
    title: A name or path that is not found is named
    script: return Promise.all(["absent", "absent.js"].map(ref => workflow(ref).catch(error => error.message)))
    expect: {result: {result: ["nested workflow not found: absent", "nested workflow not found: absent.js"]}}
  - id: bad-reference
    title: A reference must be a string, or have a script or a path
    script: return Promise.all([5, {}, null].map(ref => workflow(ref).catch(error => error.message)))
    expect: {result: {result: {$length: 3, $every: "workflow() requires a name, path, or WorkflowRef"}}}
  - id: bad-name
    title: A name must be an id
    script: return workflow("two words").catch(error => error.message)
    expect: {result: {result: "workflow name must match ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$"}}
  - id: one-level-only
    title: A nested workflow cannot nest
    files: {middle.js: 'export const meta = { name: "middle", description: "d" }; return workflow("child.js")'}
    script: return workflow("middle.js")
    expect: {result: {status: failed, error: {message: nested workflow depth exceeded}}}
  - id: fresh-globals
    title: A nested script sees none of its parent's globals or args
    flags: --args-file args.json
    files:
      args.json: "[1]"
      child.js: 'export const meta = { name: "child", description: "d" }; return [typeof leaked, typeof args, cwd]'
    script: globalThis.leaked = 1; return workflow("child.js")
    expect: {result: {result: [undefined, undefined, <workspace>]}}
  - id: shares-the-run
    title: Logs, agent numbers and the budget are the run's, and the phase starts empty
    files: {child.js: 'export const meta = { name: "child", description: "d" }; log("inner"); await agent("SAY:12"); return budget.spent()'}
    script: phase("Outer"); log("outer"); await agent("SAY:12"); return [await workflow("child.js"), budget.spent()]
    expect:
      result: {result: [2, 2], logs: [outer, inner], agentCount: 2, agents: [{phase: Outer}, {agentId: a2, phase: ""}]}
  - id: shares-the-limiter
    title: Nested agents queue with the parent's
    flags: --concurrency 1
    files: {child.js: 'export const meta = { name: "child", description: "d" }; return Promise.all([agent("a"), agent("b")])'}
    script: return parallel([() => workflow("child.js"), () => agent("c")])
    expect: {peakAgents: 1, result: {result: [["r:a", "r:b"], "r:c"]}}
  - id: checked-like-any-script
    title: A nested script passes the same checks
    files: {child.js: 'export const meta = { name: "child", description: "d" }; return Date.now()'}
    script: return workflow("child.js").catch(error => error.message)
    expect: {result: {status: completed, result: workflow scripts must not use Date.now()}}
