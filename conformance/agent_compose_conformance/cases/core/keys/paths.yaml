defaults:
  spec: runs#keys-and-labels
  command: workflow --script-file flow.js <roots> --concurrency 1
cases:
  - id: counter
    title: Calls count from 0, labels from 1, and a keyed call does not advance the counter
    script: 'await agent("a"); await agent("b", { key: "named" }); phase("Check"); await agent("c"); return agent("d", { key: "k" })'
    expect:
      result:
        agents:
          - {invocationKey: "root/agent:0", label: agent 1}
          - {invocationKey: "root/key:named", label: agent named}
          - {invocationKey: "root/agent:1", label: Check agent 2}
          - {invocationKey: "root/key:k", label: Check agent k}
  - id: parallel
    title: Each branch has its own path, counter and keys
    script: |
      await parallel([() => agent("a", { key: "k" }), () => agent("b", { key: "k" }), () => parallel([() => agent("c")])])
      return agent("d")
    expect:
      result:
        agents:
          - invocationKey: root/parallel:0/key:k
          - invocationKey: root/parallel:1/key:k
          - invocationKey: root/parallel:2/parallel:0/agent:0
          - invocationKey: root/agent:0
  - id: pipeline
    title: Each stage of each item has its own path
    script: return pipeline(["x", "y"], item => agent(item), previous => agent(previous))
    expect:
      result:
        agents:
          $unordered:
            - {promptPreview: x, invocationKey: "root/pipeline:item:0:stage:0/agent:0"}
            - {promptPreview: y, invocationKey: "root/pipeline:item:1:stage:0/agent:0"}
            - {promptPreview: "r:x", invocationKey: "root/pipeline:item:0:stage:1/agent:0"}
            - {promptPreview: "r:y", invocationKey: "root/pipeline:item:1:stage:1/agent:0"}
  - id: nested
    title: Nested workflows are counted, and named twice
    script: |
      const script = 'export const meta = { name: "child", description: "d" }; return agent("a")'
      await workflow({ script })
      return workflow({ script })
    expect:
      result:
        agents:
          - invocationKey: root/workflow:0:child/nested:child/agent:0
          - invocationKey: root/workflow:1:child/nested:child/agent:0
  - id: phase-of-a-branch
    title: A branch inherits the phase, and its own does not leak out
    script: |
      phase("Outer")
      await parallel([() => { phase("Inner"); return agent("a") }, () => agent("b")])
      return agent("c")
    expect: {result: {agents: [{phase: Inner}, {phase: Outer}, {phase: Outer}]}}
  - id: second-parallel-with-keys
    title: A second parallel() with other keys gets plain keys
    script: 'await parallel([() => agent("a", { key: "one" })]); return parallel([() => agent("b", { key: "two" })])'
    expect: {result: {agents: [{invocationKey: "root/parallel:0/key:one"}, {invocationKey: "root/parallel:0/key:two"}]}}
