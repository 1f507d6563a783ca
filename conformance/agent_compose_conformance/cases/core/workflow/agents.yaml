defaults:
  spec: workflow#running-an-agent
  command: workflow --script-file flow.js <roots> --run-id r1
cases:
  - id: defaults
    title: An agent runs on Codex in the workspace, under its label
    script: return agent(" Hello\n")
    expect:
      calls: [{provider: codex, prompt: " Hello\n", cwd: <workspace>, model: "", system: "Workflow agent label: agent 1"}]
  - id: provider-and-model
    title: The run's provider and model apply unless an agent names its own
    flags: --provider claude --model opus
    script: 'await agent("a"); return agent("b", { provider: " Codex ", model: "mini" })'
    expect:
      calls: [{provider: claude, model: opus}, {provider: codex, model: mini}]
      result: {agents: [{provider: claude, model: opus}, {provider: codex, model: mini}]}
  - id: header
    title: Label, phase and type go in front of the state root's context
    files: {state/agents/system-prompts/system-prompt.txt: Be brief.}
    script: 'phase("Outer"); return agent("a", { label: "Scout", phase: "Own", agentType: "reviewer" })'
    expect:
      calls:
        - system: "Workflow agent label: Scout\nWorkflow phase: Own\nWorkflow agent type: reviewer\n\n## Agent Identity\n\nBe brief."
      result: {agents: [{label: Scout, phase: Own, agentType: reviewer}]}
  - id: servers-and-catalog
    title: An agent gets the state root's MCP servers and the catalog beside it
    flags: --provider claude
    files:
      state/agents/mcp/config.json: {json: {mcp_servers: {files: {type: local, command: serve}}}}
      runtime/mpi/catalog.md: "- search"
    script: return agent("a")
    expect: {calls: [{servers: {files: {command: serve}}, system: {$contains: [<runtime>/mpi/resources, "- search"]}}]}
  - id: own-session-root
    title: Each agent starts a new thread, and leaves the sandbox's thread alone
    flags: --provider claude
    files: {state/agents/providers/claude.json: {json: {provider: claude, threadId: main}}}
    script: await agent("a"); return agent("b")
    expect:
      calls: [{thread: ""}, {thread: ""}]
      result: {agents: [{providerSessionId: thread-1}, {providerSessionId: thread-2}]}
      files:
        state/agents/providers/claude.json: {json: {threadId: main}}
        state/workflows/runs/r1/agents/a2/state/agents/providers/claude.json: {json: {threadId: thread-2}}
  - id: pi-sessions
    title: Pi keeps an agent's sessions under that agent's session root
    script: 'return agent("a", { provider: "pi" })'
    expect: {calls: [{sessionFolder: <state>/workflows/runs/r1/agents/a1/state/agents/providers/pi/sessions}]}
  - id: effort
    title: An effort reaches Codex and Claude
    script: 'await agent("a", { effort: "xhigh" }); return agent("b", { provider: "claude", effort: "max" })'
    expect: {calls: [{effort: xhigh}, {effort: max}], result: {agents: [{effort: xhigh}, {effort: max}]}}
  - id: schema
    title: With a schema the provider gets it, and the script gets parsed JSON
    script: |
      const schema = { type: "object", properties: { n: { type: "integer" } }, required: ["n"], additionalProperties: false }
      const one = await agent('SAY:{"n": 1}', { schema })
      const two = await agent('SAY:{"n": 2}', { schema, provider: "claude" })
      return one.n + two.n
    expect:
      calls: {$length: 2, $every: {schema: {required: [n]}}}
      result: {result: 3, agents: [{result: {n: 1}}, {result: {n: 2}}]}
  - id: no-schema-no-parsing
    title: Without a schema an answer that looks like JSON stays text
    script: return typeof await agent('SAY:{"n":1}')
    expect: {result: {result: string}}
  - id: answer-is-not-json
    title: With a schema an answer that is not JSON is the agent's error
    script: 'return agent("SAY:Sorry.", { schema: { type: "object" } })'
    expect:
      result:
        status: failed
        error: {message: {$startsWith: "workflow agent structured result is not valid JSON: "}}
        agents: [{status: error}]
  - id: schema-on-a-provider-without
    title: A schema on Gemini gives parsed JSON, or is the agent's error
    script: 'return agent("a", { provider: "gemini", schema: { type: "object", required: ["count"] } }).catch(error => error.message)'
    provider: {do: [reply: '{"other":1}'], whenResumed: [reply: '{"count":2}']}
    expect:
      either:
        - {result: {result: structured JSON output is not supported by gemini runner}, calls: []}
        - calls: [{input: {$contains: '"required":["count"]'}, servers: {$length: 1}}, {thread: thread-1}]
          result: {result: {$equals: {count: 2}}}
  - id: provider-error-can-be-caught
    title: A provider's failure rejects with its message, and the script can go on
    script: const message = await agent("a").catch(error => error.message); return [message, await agent("b")]
    provider: {when: {a: [begin, fail: No such model]}}
    expect:
      result:
        result: [{$contains: No such model}, "r:b"]
        agents: [{status: error, error: {message: {$contains: No such model}}, result: {$absent: true}}, {status: done}]
      events: {$includes: [{type: agent_end, agent: {agentId: a1, status: error}}]}
  - id: timeout
    title: An agent past its timeout is stopped, and is an error
    script: 'return agent("HOLD", { timeoutMs: 300 }).catch(error => error.message)'
    expect: {result: {status: completed, result: workflow agent timed out after 300ms, agents: [{status: error}]}, survivors: []}
  - id: unused-timeout
    title: A timeout that is not reached does not hold the run open
    script: 'return agent("a", { timeoutMs: 600000 })'
    expect: {result: {result: "r:a"}}
  - id: bad-prompt
    title: A bad prompt is a rejection, and takes no number
    spec: workflow#checking-an-agent-call
    script: |
      const refusals = await Promise.all([agent("  "), agent(5), agent()].map(call => call.catch(error => error.message)))
      await agent("a")
      return refusals
    expect:
      result: {result: {$length: 3, $every: workflow agent prompt must be a non-empty string}, agents: [{agentId: a1}], agentCount: 1}
  - id: later-refusal-takes-a-number
    title: A call refused by a later check uses up its number, and leaves no record
    spec: workflow#checking-an-agent-call
    script: 'const message = await agent("a", { provider: "llama" }).catch(error => error.message); await agent("b"); return message'
    expect: {result: {result: {$startsWith: 'unsupported provider "llama"'}, agents: [{agentId: a2, index: 2}], agentCount: 1}}
  - id: bad-key
    title: A key must be an id
    spec: workflow#checking-an-agent-call
    script: 'return agent("a", { key: "a/b" }).catch(error => error.message)'
    expect: {result: {result: "agent key must match ^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$"}, calls: []}
  - id: bad-isolation
    title: Only worktree isolation exists
    spec: workflow#checking-an-agent-call
    script: 'return agent("a", { isolation: "docker" }).catch(error => error.message)'
    expect: {result: {result: "unsupported workflow agent isolation: docker"}, calls: []}
  - id: bad-timeout
    title: A timeout must be a positive number
    spec: workflow#checking-an-agent-call
    script: return Promise.all([0, -1, NaN, Infinity].map(timeoutMs => agent("a", { timeoutMs }).catch(error => error.message)))
    expect: {result: {result: {$length: 4, $every: workflow agent timeoutMs must be a positive number}}, calls: []}
  - id: effort-max-on-codex
    title: The effort max reaches Codex, or is refused
    spec: workflow#checking-an-agent-call
    script: 'return agent("a", { effort: "max" }).catch(error => error.message)'
    expect:
      either:
        - {result: {result: {$startsWith: workflow agent effort max is not supported}}, calls: []}
        - {result: {result: "r:a", agents: [{effort: max}]}, calls: [{effort: max}]}
  - id: effort-on-other-providers
    title: An effort reaches Gemini, OpenCode and Pi, or is refused
    spec: workflow#checking-an-agent-call
    script: 'return Promise.all(["gemini", "opencode", "pi"].map(provider => agent("a", { provider, effort: "low" }).catch(e => e.message)))'
    provider: {do: [reply: Thought.]}
    expect:
      either:
        - calls: []
          result:
            result:
              - workflow agent effort is not supported by gemini runner
              - workflow agent effort is not supported by opencode runner
              - workflow agent effort is not supported by pi runner
        - calls: {$unordered: [{provider: gemini, effort: low}, {provider: opencode, effort: low}, {provider: pi, effort: low}]}
          result: {result: [Thought., Thought., Thought.], agents: {$every: {effort: low}}}
  - id: order-of-checks
    title: The budget is checked before the options
    spec: workflow#checking-an-agent-call
    flags: --token-budget 1
    script: 'await agent("a"); return agent("b", { key: "a/b" }).catch(error => error.message)'
    expect: {result: {result: workflow token budget exhausted}}
  - id: duplicate-key
    title: A key is used once in a context, phase bodies included
    spec: workflow#checking-an-agent-call
    script: 'await agent("a", { key: "k" }); return phase("P", () => agent("b", { key: "k" })).catch(error => error.message)'
    expect: {result: {result: "duplicate workflow agent key in current context: k"}, calls: [{}]}
  - id: limit
    title: The thousandth call runs, and the next is refused
    spec: workflow#checking-an-agent-call
    script: |
      for (let i = 0; i < 999; i++) await agent("refused", { key: "/" }).catch(() => {})
      return [await agent("last"), await agent("over").catch(error => error.message)]
    expect: {result: {result: ["r:last", "workflow agent limit exceeded: 1000"], agents: [{agentId: a1000}]}}
  - id: first-come-first-served
    title: Queued agents start in the order of their calls
    spec: workflow#concurrency
    flags: --concurrency 1
    script: return parallel(["a", "b", "c"].map(name => () => agent(name)))
    expect: {peakAgents: 1, calls: [{prompt: a}, {prompt: b}, {prompt: c}]}
  - id: concurrency-is-truncated
    title: A concurrency of 2.9 runs two agents at once, and never three
    spec: workflow#concurrency
    flags: --concurrency 2.9
    script: return parallel(["a", "b", "c"].map(name => () => agent(name)))
    provider: {do: [gather: 2, echo]}
    expect: {peakAgents: 2, result: {result: ["r:a", "r:b", "r:c"]}}
  - id: concurrency-is-at-least-one
    title: A concurrency below one is one
    spec: workflow#concurrency
    flags: --concurrency -3
    script: return Promise.all([agent("a"), agent("b")])
    expect: {peakAgents: 1, result: {result: ["r:a", "r:b"]}}
  - id: concurrency-is-at-most-sixteen
    title: A concurrency above sixteen is sixteen
    spec: workflow#concurrency
    flags: --concurrency 100
    script: 'return (await Promise.all(Array.from({ length: 17 }, () => agent("a")))).length'
    provider: {do: [gather: 16, echo]}
    expect: {peakAgents: 16, result: {result: 17}}
  - id: default-concurrency
    title: The default concurrency follows the CPUs that the process may use
    spec: workflow#concurrency
    oneCpu: true
    script: return Promise.all([agent("a"), agent("b")])
    expect: {peakAgents: 1, result: {result: ["r:a", "r:b"]}}
  - id: failure-frees-its-place
    title: A failed agent gives its place to the next
    spec: workflow#concurrency
    flags: --concurrency 1
    script: return parallel([() => agent("FAIL"), () => agent("b")])
    expect: {result: {result: [null, "r:b"]}}
  - id: every-effort
    title: Every effort that the provider must get reaches it as it is
    providers: [codex, claude]
    flags: --provider <provider>
    script: for (const effort of ["low", "medium", "high", "xhigh"]) await agent("a", { effort }); return agent("b")
    expect: {calls: [{effort: low}, {effort: medium}, {effort: high}, {effort: xhigh}, {effort: ""}]}
  - id: model-outlives-the-provider
    title: An agent that names only its provider keeps the run's model, and an alias is stored as the plain name
    flags: --provider " Claude-Code " --model m1
    script: 'await agent("a"); return agent("b", { provider: "codex" })'
    expect: {calls: [{provider: claude, model: m1}, {provider: codex, model: m1}], result: {agents: [{provider: claude}, {provider: codex}]}}
  - id: header-of-the-contexts-phase
    title: The header has the context's phase and the default label, and a phase option sets no phase
    script: 'phase("Outer"); await agent("a"); await agent("b", { phase: "Own" }); return agent("c")'
    expect:
      calls:
        - system: "Workflow agent label: Outer agent 1\nWorkflow phase: Outer"
        - system: "Workflow agent label: Own agent 2\nWorkflow phase: Own"
        - system: "Workflow agent label: Outer agent 3\nWorkflow phase: Outer"
      result: {phases: [Outer]}
  - id: answer-is-untouched
    title: The call gives the final text as it is, not the transcript
    script: return agent("a")
    provider: {do: [begin, say: Looking., say: " Found.\n", finish]}
    expect: {result: {result: " Found.\n", agents: [{result: " Found.\n"}]}}
  - id: timeout-starts-with-the-turn
    title: Time in the queue does not count towards a timeout, and one agent's timeout stops no other
    flags: --concurrency 1
    script: 'return parallel([() => agent("HOLD", { timeoutMs: 4000 }), () => agent("b", { timeoutMs: 3900 })])'
    expect: {result: {status: completed, result: [null, "r:b"], agents: [{status: error, durationMs: {$atLeast: 3900}}, {status: done}]}}
  - id: every-check-in-its-order
    title: Of several faults in one call, the first in the list is reported
    spec: workflow#checking-an-agent-call
    script: |
      const options = { provider: "llama", key: "", isolation: "", timeoutMs: "5", effort: "low" }
      const messages = []
      for (const name of ["provider", "key", "isolation", "timeoutMs"]) {
        messages.push(await agent("a", options).catch(error => error.message))
        delete options[name]
      }
      for (const key of ["-a", "a".repeat(129), "a\n"]) messages.push(await agent("a", { key }).catch(error => error.message))
      await agent("a", { key: "9._-" + "a".repeat(124) })
      return messages
    expect:
      result:
        result:
          - {$startsWith: unsupported provider}
          - &bad-key {$startsWith: agent key must match}
          - {$startsWith: unsupported workflow agent isolation}
          - workflow agent timeoutMs must be a positive number
          - *bad-key
          - *bad-key
          - *bad-key
        agents: [{agentId: a8}]
  - id: refusal-leaves-key-and-counter
    title: A refused call takes neither its key nor a place in the counter
    spec: workflow#checking-an-agent-call
    script: |
      for (const key of ["k", undefined]) await agent("a", { key, timeoutMs: 0 }).catch(() => {})
      await agent("a", { key: "k" })
      return agent("b")
    expect: {result: {agents: [{agentId: a3, invocationKey: "root/key:k"}, {agentId: a4, invocationKey: "root/agent:0"}]}}
  - id: records-in-the-order-of-calls
    title: Records are in the order of their calls, whichever ends first, and a10 follows a9
    spec: workflow#the-result-line
    flags: --concurrency 2
    script: |
      for (let i = 0; i < 8; i++) await agent("refused", { key: "/" }).catch(() => {})
      return Promise.all([agent("slow"), agent("quick")])
    provider: {when: {slow: [wait: quick-done, echo]}}
    steps: [wait: {events: {$includes: [{type: agent_end}]}}, open: quick-done]
    expect: {result: {agents: [{agentId: a9, index: 9}, {agentId: a10, index: 10}], agentCount: 2}}
  - id: concurrency-of-zero
    title: A concurrency of 0 is one, and a place that is handed on is not free for a later call
    spec: workflow#concurrency
    flags: --concurrency 0
    script: return Promise.all([agent("a").then(() => agent("d")), agent("b"), agent("c")])
    expect: {peakAgents: 1, calls: [{prompt: a}, {prompt: b}, {prompt: c}, {prompt: d}]}
