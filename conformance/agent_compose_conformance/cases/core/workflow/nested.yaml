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
  - id: args-are-copied
    title: A nested script gets a copy of its args, and its phases join the run's without changing the parent's
    files: {child.js: 'export const meta = { name: "child", description: "d" }; phase("Inner"); args.list.push(2); return args'}
    script: 'const own = { list: [1] }; phase("Outer"); const result = await workflow("child.js", own); await agent("a"); return [own, result]'
    expect: {result: {result: [{list: [1]}, {list: [1, 2]}], phases: [Outer, Inner], agents: [{phase: Outer, invocationKey: "root/agent:0"}]}}
  - id: inherits-the-settings
    title: A nested script's agents have the run's provider, model, roots and budget, and keys of their own
    flags: --provider claude --model m1 --token-budget 50
    env: {HOME: <root>/login}
    files: {child.js: 'export const meta = { name: "child", description: "d" }; await agent("b", { key: "k" }); return budget.total'}
    script: 'await agent("a", { key: "k" }); return workflow("child.js")'
    expect:
      result: {result: 50}
      calls: [{}, {provider: claude, model: m1, cwd: <workspace>, folders: {$unordered: [<state>, <home>, <runtime>]}}]
  - id: script-in-a-folder
    title: Beside the script means its folder, not the current one, and a path may be absolute
    flags: --script-file flows/main.js
    files:
      flows/main.js: 'export const meta = { name: "main", description: "d" }; return [await workflow("child.js"), await workflow("<root>/child.js")]'
      flows/child.js: 'export const meta = { name: "child", description: "d" }; return "flows"'
    expect: {result: {result: [flows, beside]}}
  - id: backslash-makes-a-path
    title: A string with a backslash is a path, and an empty one is no reference
    script: return Promise.all(["a\\b", ""].map(ref => workflow(ref).catch(error => error.message)))
    expect: {result: {result: ['nested workflow not found: a\b', "workflow() requires a name, path, or WorkflowRef"]}}
  - id: result-is-checked
    title: A nested script that returns nothing fails, and it cannot nest from a branch either
    script: |
      const head = 'export const meta = { name: "child", description: "d" };'
      const deep = 'return parallel([() => phase("P", () => workflow("child.js").catch(error => error.message))])'
      return [await workflow({ script: head }).catch(error => error.message), await workflow({ script: head + deep })]
    expect: {result: {result: [{$startsWith: workflow result must be JSON-serializable}, [nested workflow depth exceeded]]}}
