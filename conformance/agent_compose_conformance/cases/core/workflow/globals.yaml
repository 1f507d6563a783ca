defaults:
  command: workflow --script-file flow.js <roots> --concurrency 4
cases:
  - id: args
    title: args is the args file's value
    spec: script#args-and-cwd
    flags: --args-file args.json
    files: {args.json: '{"who": "Zoë", "list": [1.0, null, {"deep": true}]}'}
    script: return [args.who, args.list.length, args.list]
    expect: {result: {result: [Zoë, 3, [1, null, {deep: true}]]}}
  - id: no-args
    title: Without a file args is null, and cwd is the workspace
    spec: script#args-and-cwd
    script: return [args === null, cwd, process.cwd()]
    expect: {result: {result: [true, <workspace>, <workspace>]}}
  - id: log
    title: log() takes a string as it is, and anything else as JSON
    spec: script#log
    files: {args.json: '{"b": {"d": 1, "c": 2}, "a": 3}'}
    flags: --args-file args.json
    script: 'log(" two\nlines "); log({ b: 0, a: [1, "é"] }); log(5); log(null); log(args); return 1'
    expect: {result: {logs: [" two\nlines ", '{"b":0,"a":[1,"é"]}', "5", "null", '{"a":3,"b":{"c":2,"d":1}}']}}
  - id: phase-listed-once
    title: A phase is trimmed and listed once, but announced on every call
    spec: script#phase
    script: phase(" One "); phase("Two"); phase("One"); return 1
    expect:
      result: {phases: [One, Two]}
      events: [{}, {type: phase, title: One}, {type: phase, title: Two}, {type: phase, title: One}, {}]
  - id: phase-without-a-title
    title: A blank title, or one that is no string, throws
    spec: script#phase
    script: return [" ", 5].map(title => { try { phase(title) } catch (error) { return error.message } })
    expect: {result: {result: {$length: 2, $every: phase title must be a non-empty string}, phases: []}}
  - id: phase-with-a-body
    title: A body runs in its phase, gives its value, and shares the parent's counter
    spec: script#phase
    script: |
      phase("Outer")
      const inner = await phase("Inner", () => agent("a"))
      await agent("b")
      return inner
    expect:
      result:
        result: "r:a"
        agents: [{phase: Inner, invocationKey: "root/agent:0"}, {phase: Outer, invocationKey: "root/agent:1"}]
  - id: phase-body-throws
    title: An error in a body rejects the phase's promise
    spec: script#phase
    script: return phase("One", async () => { throw "inner" }).catch(error => "caught " + error)
    expect: {result: {result: caught inner}}
  - id: parallel-order
    title: Results are in the order of the branches, not of their ends
    spec: script#parallel
    script: return parallel([() => agent("slow"), () => agent("quick"), () => 3])
    provider: {when: {slow: [wait: quick-done, echo]}}
    steps: [wait: {events: {$includes: [{type: agent_end, agent: {agentId: a2}}]}}, open: quick-done]
    expect: {result: {result: ["r:slow", "r:quick", 3]}}
  - id: parallel-branch-fails
    title: A branch that fails gives null and a log line, and the others go on
    spec: script#parallel
    script: return parallel([() => { throw new RangeError("bad") }, () => agent("fine"), () => agent("FAIL")])
    expect:
      result:
        result: [null, "r:fine", null]
        logs: ["parallel branch 0 failed: RangeError: bad", {$startsWith: "parallel branch 2 failed: ", $endsWith: failed}]
  - id: parallel-needs-functions
    title: parallel() refuses promises, and what is no array
    spec: script#parallel
    script: |
      const refusal = async value => { try { await parallel(value) } catch (error) { return error.message } }
      return [await refusal([Promise.resolve(1)]), await refusal(() => 1)]
    expect: {result: {result: {$length: 2, $every: "parallel() requires an array of functions; use () => agent(...)"}}}
  - id: nothing-to-do
    title: No branches, or no items, give an empty list
    spec: script#parallel
    script: return [await parallel([]), await pipeline([], item => item)]
    expect: {result: {result: [[], []]}}
  - id: pipeline-stage-arguments
    title: A stage gets the previous value, the item and its index
    spec: script#pipeline
    script: return pipeline(["x", "y"], (previous, item, index) => [previous, item, index].join(), async (...all) => all)
    expect: {result: {result: [["x,x,0", x, 0], ["y,y,1", y, 1]]}}
  - id: pipeline-has-no-barrier
    title: One item reaches its second stage while another is in its first
    spec: script#pipeline
    script: return pipeline(["slow", "quick"], item => agent("one " + item), (_, item) => agent("two " + item))
    provider: {when: {one slow: [wait: overtaken, echo], two quick: [open: overtaken, echo]}}
    expect: {result: {result: ["r:two slow", "r:two quick"]}}
  - id: pipeline-item-fails
    title: An item that fails gives null, and skips its later stages
    spec: script#pipeline
    script: return pipeline([1, 2], n => { if (n === 1) throw "odd"; return n }, n => { log("second " + n); return n * 10 })
    expect: {result: {result: [null, 20], logs: {$unordered: ["pipeline item 0 failed: odd", second 2]}}}
  - id: pipeline-needs-stages
    title: pipeline() refuses no stage, a stage that is no function, and items that are no array
    spec: script#pipeline
    script: |
      const refusal = async (...values) => { try { await pipeline(...values) } catch (error) { return error.message } }
      return [await refusal([1]), await refusal([1], "stage"), await refusal("items", n => n)]
    expect: {result: {result: {$length: 3, $every: pipeline() requires an item array and one or more stage functions}}}
  - id: no-budget
    title: Without a budget there is no total, and spending is still counted
    spec: script#budget
    script: await agent("SAY:123456"); return [budget.total, budget.remaining() === Infinity, budget.spent()]
    expect: {result: {result: [null, true, 2]}}
  - id: budget-cost
    title: A result costs a quarter of its JSON's length in UTF-16 units, rounded up
    spec: script#budget
    flags: --token-budget 100
    script: await agent("SAY:😀😀😀😀\"\n"); return [budget.total, budget.spent(), budget.remaining()]
    expect: {result: {result: [100, 4, 96]}}
  - id: budget-overspent
    title: What remains of an overspent budget is negative
    spec: script#budget
    flags: --token-budget 1
    script: await agent("SAY:1234567"); return budget.remaining()
    expect: {result: {result: -2}}
  - id: budget-null-and-errors
    title: A null result costs as an empty string, and a failed agent nothing
    spec: script#budget
    script: |
      await agent("FAIL").catch(() => {})
      const afterFailure = budget.spent()
      await agent("SAY:null", { schema: {} })
      return [afterFailure, budget.spent()]
    expect: {result: {result: [0, 1]}}
  - id: budget-exhausted
    title: Once the budget is spent no further agent starts
    spec: script#budget
    flags: --token-budget 2
    script: await agent("SAY:123456"); return agent("second")
    expect: {result: {status: failed, error: {message: workflow token budget exhausted}}, calls: [{}]}
  - id: budget-of-zero
    title: A budget of 0 is a budget, and it is spent from the start
    spec: script#budget
    flags: --token-budget 0
    script: return [budget.total, budget.remaining(), await agent("a").catch(error => error.message)]
    expect: {result: {result: [0, 0, workflow token budget exhausted]}, calls: []}
  - id: budget-adds-up
    title: Costs add up, each rounded up, and a parsed answer costs as its compact JSON
    spec: script#budget
    flags: --token-budget 4.5
    script: |
      await agent("SAY:123")
      await agent('SAY:[ 1,    2 ]', { schema: {} })
      const spent = budget.spent()
      await agent("SAY:")
      return [budget.total, spent, budget.spent()]
    expect: {result: {result: [4.5, 4, 5]}}
  - id: falsy-args
    title: An args file may hold any JSON value
    spec: script#args-and-cwd
    flags: --args-file args.json
    files: {args.json: "0"}
    script: return args
    expect: {result: {status: completed, result: 0}}
  - id: repeated-log
    title: Equal and empty lines are all logged
    spec: script#log
    script: log("a"); log("a"); log(""); log([true]); return false
    expect: {result: {result: false, logs: [a, a, "", "[true]"]}, events: [{}, {message: a}, {message: a}, {message: ""}, {message: "[true]"}, {}]}
  - id: phase-body-is-announced
    title: A phase with a body is trimmed, listed and announced too
    spec: script#phase
    script: return phase(" Inner ", () => agent("a"))
    expect: {result: {phases: [Inner], agents: [{phase: Inner}]}, events: {$includes: [{type: phase, title: Inner}, {type: agent_start}]}}
  - id: falsy-values-go-on
    title: A stage that gives null, 0 or false does not end its item, and a branch keeps such a value
    spec: script#pipeline
    script: |
      phase("Outer")
      return [await pipeline([null, 0, false], item => item, value => [value]), await parallel([() => 0, () => "", () => false]),
        await pipeline([0, 1], item => { if (item) throw "late"; return agent("a") })]
    expect:
      result:
        result: [[[null], [0], [false]], [0, "", false], ["r:a", null]]
        logs: ["pipeline item 1 failed: late"]
        agents: [{phase: Outer}]
      events: {$includes: [{type: log, message: "pipeline item 1 failed: late"}]}
  - id: one-bad-function-of-many
    title: One entry that is no function is enough for a refusal, and nothing is called
    spec: script#parallel
    script: |
      const refusal = async call => { try { await call() } catch (error) { return error.message } }
      return [await refusal(() => parallel([() => log("ran"), 5])), await refusal(() => pipeline([1], () => log("ran"), 5))]
    expect: {result: {logs: [], result: [{$startsWith: parallel() requires}, {$startsWith: pipeline() requires}]}}
