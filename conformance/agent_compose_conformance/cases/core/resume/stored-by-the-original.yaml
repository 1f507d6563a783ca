# The files are what the original 0.9.0 stored for this script.
cases:
  - id: resumes
    title: A run that the original stored resumes with no provider call
    spec: runs#resume
    command: workflow --script-file flow.js --args-file args.json <roots> --run-id new --resume-run-id old
    source: |
      export const meta = { name: "stored", description: "A run stored by the original" }
      phase("Plan")
      const plan = await agent('SAY:{"parts":["api","ui"]}', { key: "plan", schema: { type: "object", required: ["parts"], properties: { parts: { type: "array" } } } })
      const notes = await pipeline(plan.parts, part => agent(`Read ${part} for ${args.owner}`), (note, part) => agent(`Check ${part}`, { label: part }))
      const inner = await workflow({ script: 'export const meta = { name: "inner", description: "Nested" }\nreturn agent("Sum up " + args.n)' }, { n: notes.length })
      return { notes, inner }
    files:
      args.json: '{"owner": "Zoë", "limit": 1.0}'
      state/workflows/runs/old/agents/a1/record.json: |
        {"schemaVersion": 1, "agentId": "a1", "invocationKey": "root/key:plan", "index": 1, "inputHash": "sha256:8e61aac82fb4c3ac4ff6a2b73e27f0d6a404bb95f8125f174c8ff03c399d2522", "label": "Plan agent plan", "phase": "Plan", "provider": "codex", "model": "", "effort": "", "agentType": "", "isolation": "", "status": "done", "promptPreview": "SAY:{\"parts\":[\"api\",\"ui\"]}", "providerSessionId": "t1", "worktreePath": "", "gitStatus": "", "startedAt": "2026-12-25T05:35:58.498Z", "result": {"parts": ["api", "ui"]}, "completedAt": "2026-12-25T05:35:58.576Z", "durationMs": 78}
      state/workflows/runs/old/agents/a2/record.json: |
        {"schemaVersion": 1, "agentId": "a2", "invocationKey": "root/pipeline:item:0:stage:0/agent:0", "index": 2, "inputHash": "sha256:5f16cf016d7b52b74817c95ef7f425005815ce62bd3b87b1a1bcb22cfe5ef6ff", "label": "Plan agent 1", "phase": "Plan", "provider": "codex", "model": "", "effort": "", "agentType": "", "isolation": "", "status": "done", "promptPreview": "Read api for Zoë", "providerSessionId": "t1", "worktreePath": "", "gitStatus": "", "startedAt": "2026-12-25T05:35:58.578Z", "result": "r:Read api for Zoë", "completedAt": "2026-12-25T05:35:58.642Z", "durationMs": 64}
      state/workflows/runs/old/agents/a3/record.json: |
        {"schemaVersion": 1, "agentId": "a3", "invocationKey": "root/pipeline:item:1:stage:0/agent:0", "index": 3, "inputHash": "sha256:5b01bc8d6f4c94b442182bde5f7fba02eb487b37294d3fbb2704a49354288401", "label": "Plan agent 1", "phase": "Plan", "provider": "codex", "model": "", "effort": "", "agentType": "", "isolation": "", "status": "done", "promptPreview": "Read ui for Zoë", "providerSessionId": "t1", "worktreePath": "", "gitStatus": "", "startedAt": "2026-12-25T05:35:58.578Z", "result": "r:Read ui for Zoë", "completedAt": "2026-12-25T05:35:58.664Z", "durationMs": 86}
      state/workflows/runs/old/agents/a4/record.json: |
        {"schemaVersion": 1, "agentId": "a4", "invocationKey": "root/pipeline:item:0:stage:1/agent:0", "index": 4, "inputHash": "sha256:04869c7deff38edd6faaac20d2e723d095d0af36cf75ead5d3c4c9c0db615694", "label": "api", "phase": "Plan", "provider": "codex", "model": "", "effort": "", "agentType": "", "isolation": "", "status": "done", "promptPreview": "Check api", "providerSessionId": "t1", "worktreePath": "", "gitStatus": "", "startedAt": "2026-12-25T05:35:58.644Z", "result": "r:Check api", "completedAt": "2026-12-25T05:35:58.727Z", "durationMs": 83}
      state/workflows/runs/old/agents/a5/record.json: |
        {"schemaVersion": 1, "agentId": "a5", "invocationKey": "root/pipeline:item:1:stage:1/agent:0", "index": 5, "inputHash": "sha256:92ee3ac69d3caf1dcb0f94fe63f6783c99221e77af55e335a0da12dd55c6f1b3", "label": "ui", "phase": "Plan", "provider": "codex", "model": "", "effort": "", "agentType": "", "isolation": "", "status": "done", "promptPreview": "Check ui", "providerSessionId": "t1", "worktreePath": "", "gitStatus": "", "startedAt": "2026-12-25T05:35:58.667Z", "result": "r:Check ui", "completedAt": "2026-12-25T05:35:58.753Z", "durationMs": 86}
      state/workflows/runs/old/agents/a6/record.json: |
        {"schemaVersion": 1, "agentId": "a6", "invocationKey": "root/workflow:0:inner/nested:inner/agent:0", "index": 6, "inputHash": "sha256:ffbebbfc8be56c264e240f9d59a72b372e3847b13142cc52128a0717aab5f880", "label": "agent 1", "phase": "", "provider": "codex", "model": "", "effort": "", "agentType": "", "isolation": "", "status": "done", "promptPreview": "Sum up 2", "providerSessionId": "t1", "worktreePath": "", "gitStatus": "", "startedAt": "2026-12-25T05:35:58.760Z", "result": "r:Sum up 2", "completedAt": "2026-12-25T05:35:58.825Z", "durationMs": 65}
      state/workflows/runs/old/nested/n1.json: |
        {"schemaVersion": 1, "nestedId": "n1", "invocationKey": "root/workflow:0:inner", "status": "completed", "meta": {"name": "inner", "description": "Nested"}, "argsHash": "sha256:363379742f80b51bdb9206579af7754911543079b9399cb3fc315fb199f476e8", "scriptHash": "sha256:ccee4f7ed9eb81b70f8afc5affb9afecf6dab167b79389b349971bd655b9bd68", "startedAt": "2026-12-25T05:35:58.757Z", "result": "r:Sum up 2", "completedAt": "2026-12-25T05:35:58.826Z", "durationMs": 69}
      state/workflows/runs/old/run.json: |
        {"schemaVersion": 1, "runId": "old", "status": "completed", "meta": {"name": "stored", "description": "A run stored by the original"}, "argsHash": "sha256:e0c0ebe2315959c523d783342aa14ba101e1289c57cef8f13385b07f442b69b0", "scriptHash": "sha256:86c7548f539c3fe95c2d978a94f4486e1d96bc7b445da99dd964118a8bce5234", "phases": ["Plan"], "logs": [], "result": {"notes": ["r:Check api", "r:Check ui"], "inner": "r:Sum up 2"}, "agentCount": 6, "startedAt": "2026-12-25T05:35:58.472Z", "completedAt": "2026-12-25T05:35:58.827Z", "durationMs": 355}
    expect:
      calls: []
      result:
        result: {notes: ["r:Check api", "r:Check ui"], inner: "r:Sum up 2"}
        agents: {$length: 6, $every: {status: cached}}
