# At concurrency 1 agents end in the order of their calls, so the branches interleave the same way every time.
defaults:
  spec: runs#contexts
  command: workflow --script-file flow.js <roots> --concurrency 1
cases:
  - id: interleaved-awaits
    title: Branches that take turns at their awaits keep their own counters and phases
    script: |
      const branch = async n => {
        phase(`P${n}`)
        for (let i = 0; i < 3; i++) await agent(`${n}${i}`)
        return n
      }
      return await parallel([() => branch("a"), () => branch("b")])
    expect:
      result:
        result: ["a", "b"]
        agents:
          $unordered:
            - {promptPreview: "a0", invocationKey: "root/parallel:0/agent:0", phase: Pa}
            - {promptPreview: "a1", invocationKey: "root/parallel:0/agent:1", phase: Pa}
            - {promptPreview: "a2", invocationKey: "root/parallel:0/agent:2", phase: Pa}
            - {promptPreview: "b0", invocationKey: "root/parallel:1/agent:0", phase: Pb}
            - {promptPreview: "b1", invocationKey: "root/parallel:1/agent:1", phase: Pb}
            - {promptPreview: "b2", invocationKey: "root/parallel:1/agent:2", phase: Pb}
  - id: scoped-phase
    title: A phase set after an await stays inside its phase body
    script: |
      const f = await parallel([
        () => phase("Left", () => agent("x", { key: "b" })),
        () =>
          phase("Right", async () => {
            await agent("y")
            phase("Inner")
            return agent("z")
          }),
      ])
      await agent("after")
      return { f }
    expect:
      result:
        result: {"f": ["r:x", "r:z"]}
        agents:
          $unordered:
            - {promptPreview: "after", invocationKey: "root/agent:0"}
            - {promptPreview: "x", invocationKey: "root/parallel:0/key:b", phase: Left}
            - {promptPreview: "y", invocationKey: "root/parallel:1/agent:0", phase: Right}
            - {promptPreview: "z", invocationKey: "root/parallel:1/agent:1", phase: Inner}
  - id: concurrent-phases-share-ordinals
    title: Phase bodies that run side by side share one counter
    script: |
      await Promise.all([
        phase("A", async () => {
          await agent("a1")
          await agent("a2")
        }),
        phase("B", async () => {
          await agent("b1")
          await agent("b2")
        }),
      ])
      return agent("end")
    expect:
      result:
        result: "r:end"
        agents:
          $unordered:
            - {promptPreview: "a1", invocationKey: "root/agent:0", phase: A}
            - {promptPreview: "b1", invocationKey: "root/agent:1", phase: B}
            - {promptPreview: "a2", invocationKey: "root/agent:2", phase: A}
            - {promptPreview: "b2", invocationKey: "root/agent:3", phase: B}
            - {promptPreview: "end", invocationKey: "root/agent:4"}
  - id: then-catch-finally
    title: Callbacks of then, catch and finally run in the context that registered them
    script: |
      const branch = async n => {
        return agent(`${n}1`)
          .then(() => agent(`${n}2 FAIL`))
          .then(() => 0)
          .catch(() => agent(`${n}3`))
          .finally(() => agent(`${n}4`))
      }
      return await parallel([() => branch("a"), () => branch("b")])
    expect:
      result:
        result: ["r:a3", "r:b3"]
        agents:
          $unordered:
            - {promptPreview: "a1", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "a2 FAIL", invocationKey: "root/parallel:0/agent:1"}
            - {promptPreview: "a3", invocationKey: "root/parallel:0/agent:2"}
            - {promptPreview: "a4", invocationKey: "root/parallel:0/agent:3"}
            - {promptPreview: "b1", invocationKey: "root/parallel:1/agent:0"}
            - {promptPreview: "b2 FAIL", invocationKey: "root/parallel:1/agent:1"}
            - {promptPreview: "b3", invocationKey: "root/parallel:1/agent:2"}
            - {promptPreview: "b4", invocationKey: "root/parallel:1/agent:3"}
  - id: shared-rejection
    title: Branches that await one rejected promise each go on in their own context
    script: |
      const shared = agent("shared FAIL")
      const branch = async n => {
        try {
          await shared
        } catch {
          await agent(`${n} catch`)
        } finally {
          await agent(`${n} finally`)
        }
        return agent(`${n} end`)
      }
      return await parallel([() => branch("a"), () => branch("b")])
    expect:
      result:
        result: ["r:a end", "r:b end"]
        agents:
          $unordered:
            - {promptPreview: "shared FAIL", invocationKey: "root/agent:0"}
            - {promptPreview: "a catch", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "a finally", invocationKey: "root/parallel:0/agent:1"}
            - {promptPreview: "a end", invocationKey: "root/parallel:0/agent:2"}
            - {promptPreview: "b catch", invocationKey: "root/parallel:1/agent:0"}
            - {promptPreview: "b finally", invocationKey: "root/parallel:1/agent:1"}
            - {promptPreview: "b end", invocationKey: "root/parallel:1/agent:2"}
  - id: resolved-by-other-branch
    title: A promise resolved by another branch does not bring that context along
    script: |
      let open
      const gate = new Promise(r => {
        open = r
      })
      return parallel([
        async () => {
          await gate
          return agent("waiter")
        },
        () => gate.then(() => agent("thenner")),
        async () => {
          await agent("opener")
          open()
          return agent("opened")
        },
      ])
    expect:
      result:
        result: ["r:waiter", "r:thenner", "r:opened"]
        agents:
          $unordered:
            - {promptPreview: "waiter", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "thenner", invocationKey: "root/parallel:1/agent:0"}
            - {promptPreview: "opener", invocationKey: "root/parallel:2/agent:0"}
            - {promptPreview: "opened", invocationKey: "root/parallel:2/agent:1"}
  - id: pipeline-nested
    title: parallel() inside a phase inside a pipeline stage builds one path
    script: |
      return pipeline(
        ["x", "y", "z"],
        async (v, _, i) => {
          await agent(`${v}1`)
          if (i === 1) throw new Error("drop")
          return agent(`${v}2`)
        },
        (p, v) =>
          phase("Two", () =>
            parallel(
              [0, 1].map(k => async () => {
                await agent(`${v}3${k}`)
                return agent(`${v}4${k}`)
              }),
            ),
          ),
      )
    expect:
      result:
        result: [["r:x40", "r:x41"], null, ["r:z40", "r:z41"]]
        agents:
          $unordered:
            - {promptPreview: "x1", invocationKey: "root/pipeline:item:0:stage:0/agent:0"}
            - {promptPreview: "x2", invocationKey: "root/pipeline:item:0:stage:0/agent:1"}
            - {promptPreview: "x30", invocationKey: "root/pipeline:item:0:stage:1/parallel:0/agent:0", phase: Two}
            - {promptPreview: "x40", invocationKey: "root/pipeline:item:0:stage:1/parallel:0/agent:1", phase: Two}
            - {promptPreview: "x31", invocationKey: "root/pipeline:item:0:stage:1/parallel:1/agent:0", phase: Two}
            - {promptPreview: "x41", invocationKey: "root/pipeline:item:0:stage:1/parallel:1/agent:1", phase: Two}
            - {promptPreview: "y1", invocationKey: "root/pipeline:item:1:stage:0/agent:0"}
            - {promptPreview: "z1", invocationKey: "root/pipeline:item:2:stage:0/agent:0"}
            - {promptPreview: "z2", invocationKey: "root/pipeline:item:2:stage:0/agent:1"}
            - {promptPreview: "z30", invocationKey: "root/pipeline:item:2:stage:1/parallel:0/agent:0", phase: Two}
            - {promptPreview: "z40", invocationKey: "root/pipeline:item:2:stage:1/parallel:0/agent:1", phase: Two}
            - {promptPreview: "z31", invocationKey: "root/pipeline:item:2:stage:1/parallel:1/agent:0", phase: Two}
            - {promptPreview: "z41", invocationKey: "root/pipeline:item:2:stage:1/parallel:1/agent:1", phase: Two}
  - id: async-generator-own
    title: An async generator and the loop over it share their context
    script: |
      async function* gen(n) {
        for (let i = 0; i < 2; i++) yield agent(`${n} g${i}`)
      }
      const branch = async n => {
        const out = []
        for await (const v of gen(n)) out.push(v, await agent(`${n} body ${v}`))
        await agent(`${n} end`)
        return out
      }
      return await parallel([() => branch("a"), () => branch("b")])
    expect:
      result:
        result: [["r:a g0", "r:a body r:a g0", "r:a g1", "r:a body r:a g1"], ["r:b g0", "r:b body r:b g0", "r:b g1", "r:b body r:b g1"]]
        agents:
          $unordered:
            - {promptPreview: "a g0", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "a body r:a g0", invocationKey: "root/parallel:0/agent:1"}
            - {promptPreview: "a g1", invocationKey: "root/parallel:0/agent:2"}
            - {promptPreview: "a body r:a g1", invocationKey: "root/parallel:0/agent:3"}
            - {promptPreview: "a end", invocationKey: "root/parallel:0/agent:4"}
            - {promptPreview: "b g0", invocationKey: "root/parallel:1/agent:0"}
            - {promptPreview: "b body r:b g0", invocationKey: "root/parallel:1/agent:1"}
            - {promptPreview: "b g1", invocationKey: "root/parallel:1/agent:2"}
            - {promptPreview: "b body r:b g1", invocationKey: "root/parallel:1/agent:3"}
            - {promptPreview: "b end", invocationKey: "root/parallel:1/agent:4"}
  - id: async-generator-queued
    title: A generator shared by two branches serves queued calls in the context that woke it
    script: |
      async function* gen() {
        for (let i = 0; ; i++) {
          await agent(`g${i}`)
          yield
        }
      }
      const g = gen()
      const branch = async n => {
        const r = await g.next()
        await agent(`${n} got`)
        return [r, await g.next()]
      }
      return await parallel([() => branch("a"), () => branch("b")])
    expect:
      result:
        result: [[{"done": false}, {"done": false}], [{"done": false}, {"done": false}]]
        agents:
          $unordered:
            - {promptPreview: "g0", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "g1", invocationKey: "root/parallel:0/agent:1"}
            - {promptPreview: "a got", invocationKey: "root/parallel:0/agent:2"}
            - {promptPreview: "g2", invocationKey: "root/parallel:0/agent:3"}
            - {promptPreview: "g3", invocationKey: "root/parallel:0/agent:4"}
            - {promptPreview: "b got", invocationKey: "root/parallel:1/agent:0"}
  - id: for-await-sync-iterable
    title: for await over a plain array keeps the context, also when it throws
    script: |
      const branch = async n => {
        try {
          for await (const { x = agent(`${n} dflt`) } of [agent(`${n}1`), 7]) await x
          for await (const v of [agent(`${n} FAIL`)]);
        } catch {
          return agent(`${n} caught`)
        }
      }
      return await parallel([() => branch("a"), () => branch("b")])
    expect:
      result:
        result: ["r:a caught", "r:b caught"]
        agents:
          $unordered:
            - {promptPreview: "a1", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "a dflt", invocationKey: "root/parallel:0/agent:1"}
            - {promptPreview: "a dflt", invocationKey: "root/parallel:0/agent:2"}
            - {promptPreview: "a FAIL", invocationKey: "root/parallel:0/agent:3"}
            - {promptPreview: "a caught", invocationKey: "root/parallel:0/agent:4"}
            - {promptPreview: "b1", invocationKey: "root/parallel:1/agent:0"}
            - {promptPreview: "b dflt", invocationKey: "root/parallel:1/agent:1"}
            - {promptPreview: "b dflt", invocationKey: "root/parallel:1/agent:2"}
            - {promptPreview: "b FAIL", invocationKey: "root/parallel:1/agent:3"}
            - {promptPreview: "b caught", invocationKey: "root/parallel:1/agent:4"}
  - id: for-await-own-iterator
    title: for await over a hand-made iterator keeps the context
    script: |
      const branch = async n => {
        let i = 0
        const it = {
          [Symbol.asyncIterator]() {
            return this
          },
          next: () => agent(`${n} next${i}`).then(() => ({ done: i++ > 1, value: i })),
        }
        for await (const v of it);
        return agent(`${n} end`)
      }
      return await parallel([() => branch("a"), () => branch("b")])
    expect:
      result:
        result: ["r:a end", "r:b end"]
        agents:
          $unordered:
            - {promptPreview: "a next0", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "a next1", invocationKey: "root/parallel:0/agent:1"}
            - {promptPreview: "a next2", invocationKey: "root/parallel:0/agent:2"}
            - {promptPreview: "a end", invocationKey: "root/parallel:0/agent:3"}
            - {promptPreview: "b next0", invocationKey: "root/parallel:1/agent:0"}
            - {promptPreview: "b next1", invocationKey: "root/parallel:1/agent:1"}
            - {promptPreview: "b next2", invocationKey: "root/parallel:1/agent:2"}
            - {promptPreview: "b end", invocationKey: "root/parallel:1/agent:3"}
  - id: generator-return-throw
    title: throw() and return() on an async generator keep the context
    script: |
      async function* gen(n) {
        try {
          try {
            yield 1
          } catch {
            yield agent(`${n} catch`)
          }
        } finally {
          await agent(`${n} fin`)
        }
      }
      async function* ret(n) {
        try {
          return agent(`${n} ret`)
        } finally {
          await agent(`${n} retfin`)
        }
      }
      const branch = async n => {
        const g = gen(n)
        await g.next()
        await g.throw(new Error("t"))
        const r = await g.return(agent(`${n} value`))
        const h = ret(n)
        return [r, await h.next()]
      }
      return await parallel([() => branch("a"), () => branch("b")])
    expect:
      result:
        result: [[{"value": "r:a value", "done": true}, {"value": "r:a ret", "done": true}], [{"value": "r:b value", "done": true}, {"value": "r:b ret", "done": true}]]
        agents:
          $unordered:
            - {promptPreview: "a catch", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "a value", invocationKey: "root/parallel:0/agent:1"}
            - {promptPreview: "a fin", invocationKey: "root/parallel:0/agent:2"}
            - {promptPreview: "a ret", invocationKey: "root/parallel:0/agent:3"}
            - {promptPreview: "a retfin", invocationKey: "root/parallel:0/agent:4"}
            - {promptPreview: "b catch", invocationKey: "root/parallel:1/agent:0"}
            - {promptPreview: "b value", invocationKey: "root/parallel:1/agent:1"}
            - {promptPreview: "b fin", invocationKey: "root/parallel:1/agent:2"}
            - {promptPreview: "b ret", invocationKey: "root/parallel:1/agent:3"}
            - {promptPreview: "b retfin", invocationKey: "root/parallel:1/agent:4"}
  - id: thenables
    title: A thenable runs in the context that adopted it
    script: |
      const gate = agent("gate"),
        gate2 = agent("gate2"),
        gate3 = agent("gate3")
      const branch = async n => {
        const t = s => ({
          then(ok) {
            ok(agent(`${n} ${s}`))
          },
        })
        await gate
        await t("await")
        await gate2
        await (async () => t("return"))()
        await gate3
        await Promise.resolve().then(() => t("then"))
        return Promise.all([t("all")])
      }
      return await parallel([() => branch("a"), () => branch("b")])
    expect:
      result:
        result: [["r:a all"], ["r:b all"]]
        agents:
          $unordered:
            - {promptPreview: "gate", invocationKey: "root/agent:0"}
            - {promptPreview: "gate2", invocationKey: "root/agent:1"}
            - {promptPreview: "gate3", invocationKey: "root/agent:2"}
            - {promptPreview: "a await", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "a return", invocationKey: "root/parallel:0/agent:1"}
            - {promptPreview: "a then", invocationKey: "root/parallel:0/agent:2"}
            - {promptPreview: "a all", invocationKey: "root/parallel:0/agent:3"}
            - {promptPreview: "b await", invocationKey: "root/parallel:1/agent:0"}
            - {promptPreview: "b return", invocationKey: "root/parallel:1/agent:1"}
            - {promptPreview: "b then", invocationKey: "root/parallel:1/agent:2"}
            - {promptPreview: "b all", invocationKey: "root/parallel:1/agent:3"}
  - id: microtask-order
    title: Following contexts adds no step to the order of microtasks
    script: |
      const seen = []
      await Promise.all([
        (async () => {
          for (let i = 0; i < 6; i++) {
            await null
            seen.push(`a${i}`)
          }
        })(),
        (async () => {
          for await (const v of [1, 2]) seen.push(`f${v}`)
        })(),
        (async () => {
          for await (const v of (async function* () {
            yield 1
            yield 2
          })())
            seen.push(`g${v}`)
        })(),
        Promise.resolve()
          .then(() => seen.push("t1"))
          .then(() => seen.push("t2")),
      ])
      return phase("Report", () => agent(seen.join()))
    expect:
      result:
        result: "r:a0,t1,a1,f1,g1,t2,a2,a3,f2,g2,a4,a5"
        agents:
          $unordered:
            - {promptPreview: "a0,t1,a1,f1,g1,t2,a2,a3,f2,g2,a4,a5", invocationKey: "root/agent:0", phase: Report}
  - id: detached-task
    title: A task that outlives its branch keeps the context of that branch
    script: |
      let late
      await parallel([
        () => {
          late = (async () => {
            await agent("bg1")
            return agent("bg2")
          })()
          return 1
        },
      ])
      phase("Main")
      await agent("fg")
      return [await late, await agent("fg2")]
    expect:
      result:
        result: ["r:bg2", "r:fg2"]
        agents:
          $unordered:
            - {promptPreview: "fg", invocationKey: "root/agent:0", phase: Main}
            - {promptPreview: "fg2", invocationKey: "root/agent:1", phase: Main}
            - {promptPreview: "bg1", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "bg2", invocationKey: "root/parallel:0/agent:1"}
  - id: sync-generator-driver
    title: A plain generator driven by then keeps the context
    script: |
      const branch = async n => {
        const g = (function* () {
          yield agent(`${n}1`)
          return yield agent(`${n}2`)
        })()
        const step = v => {
          const r = g.next(v)
          return r.done ? r.value : r.value.then(step)
        }
        return step()
      }
      return await parallel([() => branch("a"), () => branch("b")])
    expect:
      result:
        result: ["r:a2", "r:b2"]
        agents:
          $unordered:
            - {promptPreview: "a1", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "a2", invocationKey: "root/parallel:0/agent:1"}
            - {promptPreview: "b1", invocationKey: "root/parallel:1/agent:0"}
            - {promptPreview: "b2", invocationKey: "root/parallel:1/agent:1"}
  - id: promise-subclass
    title: A subclass of Promise keeps the context
    script: |
      class Sub extends Promise {}
      const branch = async n => {
        await Sub.resolve(agent(`${n}1`))
        return Sub.resolve(1).then(() => agent(`${n}2`))
      }
      return await parallel([() => branch("a"), () => branch("b")])
    expect:
      result:
        result: ["r:a2", "r:b2"]
        agents:
          $unordered:
            - {promptPreview: "a1", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "a2", invocationKey: "root/parallel:0/agent:1"}
            - {promptPreview: "b1", invocationKey: "root/parallel:1/agent:0"}
            - {promptPreview: "b2", invocationKey: "root/parallel:1/agent:1"}
  - id: queued-generator-return
    title: A return() queued behind a running next() keeps the context
    script: |
      const branch = async n => {
        const g = (async function* () {
          try {
            yield await agent(`${n}1`)
          } finally {
            await agent(`${n} fin`)
          }
        })()
        g.next()
        await g.return()
        return n
      }
      return await parallel([() => branch("a"), () => branch("b")])
    expect:
      result:
        result: ["a", "b"]
        agents:
          $unordered:
            - {promptPreview: "a1", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "a fin", invocationKey: "root/parallel:0/agent:1"}
            - {promptPreview: "b1", invocationKey: "root/parallel:1/agent:0"}
            - {promptPreview: "b fin", invocationKey: "root/parallel:1/agent:1"}
  - id: for-await-nested-close
    title: Leaving nested for await loops closes each generator in the context
    script: |
      async function* leaf(n) {
        try {
          yield 1
          yield 2
        } finally {
          await agent(`${n} leaf`)
        }
      }
      async function* mid(n) {
        try {
          for await (const v of leaf(n)) yield v
        } finally {
          await agent(`${n} mid FAIL`)
        }
      }
      const branch = async n => {
        const seen = []
        try {
          a: for await (const v of mid(n + 1))
            for await (const w of leaf(n + 2))
              if (v === 1) continue a
              else throw "body"
        } catch (e) {
          seen.push(e)
          await agent(`${n} caught`)
        }
        try {
          if (n) for await (const v of mid(n + 3)) break
          else seen.push("no")
        } catch (e) {
          seen.push(e.message)
        }
        return [seen, await agent(`${n} end`)]
      }
      return parallel([() => branch("a"), () => branch("b")])
    expect:
      result:
        result: [[["body", "failed"], "r:a end"], [["body", "failed"], "r:b end"]]
        agents:
          $unordered:
            - {promptPreview: "a2 leaf", invocationKey: "root/parallel:0/agent:0"}
            - {promptPreview: "a2 leaf", invocationKey: "root/parallel:0/agent:1"}
            - {promptPreview: "a1 leaf", invocationKey: "root/parallel:0/agent:2"}
            - {promptPreview: "a1 mid FAIL", invocationKey: "root/parallel:0/agent:3"}
            - {promptPreview: "a caught", invocationKey: "root/parallel:0/agent:4"}
            - {promptPreview: "a3 leaf", invocationKey: "root/parallel:0/agent:5"}
            - {promptPreview: "a3 mid FAIL", invocationKey: "root/parallel:0/agent:6"}
            - {promptPreview: "a end", invocationKey: "root/parallel:0/agent:7"}
            - {promptPreview: "b2 leaf", invocationKey: "root/parallel:1/agent:0"}
            - {promptPreview: "b2 leaf", invocationKey: "root/parallel:1/agent:1"}
            - {promptPreview: "b1 leaf", invocationKey: "root/parallel:1/agent:2"}
            - {promptPreview: "b1 mid FAIL", invocationKey: "root/parallel:1/agent:3"}
            - {promptPreview: "b caught", invocationKey: "root/parallel:1/agent:4"}
            - {promptPreview: "b3 leaf", invocationKey: "root/parallel:1/agent:5"}
            - {promptPreview: "b3 mid FAIL", invocationKey: "root/parallel:1/agent:6"}
            - {promptPreview: "b end", invocationKey: "root/parallel:1/agent:7"}
