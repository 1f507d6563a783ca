defaults:
  spec: script#language
  command: workflow --script-file flow.js <roots>
cases:
  - id: comments-first
    title: Comments may come before meta, and the script may end in one
    source: |-
      // A line comment
      /* A block comment, é 😀 */
      export const meta = { name: "n", description: "d" }; return await Promise.resolve(7) // The end
    expect: {result: {result: 7}}
  - id: current-javascript
    title: Classes, optional chaining, BigInt and recent library methods work
    script: |
      class Counter { static #made = 0; static make() { return ++Counter.#made } }
      let missing; missing ??= { a: 1_000 }
      const { groups } = /(?<word>\p{L}+)/u.exec("1 été")
      return [Counter.make(), missing?.b?.c ?? missing.a, String(2n ** 64n), groups.word, [1, 2, 3].at(-1),
        [1, 2, 3].findLast(n => n < 3), "a-b-c".replaceAll("-", "+"), Object.hasOwn(missing, "a"), [[1], [2]].flat()]
    expect: {result: {result: [1, 1000, "18446744073709551616", été, 3, 2, a+b+c, true, [1, 2]]}}
  - id: not-strict
    title: The body is not in strict mode, and meta is not in scope
    script: undeclared = 5; return [undeclared, typeof meta]
    expect: {result: {result: [5, undefined]}}
  - id: automatic-semicolons
    title: await keeps its meaning with no spaces and no semicolons
    script: |
      const a = await"s"
      const b = await(1, 2)
      let c = await
        3
      c++
      return [a, b, c, -await 1, await 2 + 3]
    expect: {result: {result: [s, 2, 4, -1, 5]}}
  - id: forbidden-words-as-text
    title: Forbidden words are fine in strings and comments
    spec: script#forbidden-constructs
    script: |
      // import x from "y"; Date.now()
      return ["Math.random()", `new Date()`, /require\("fs"\)/.source]
    expect: {result: {result: [Math.random(), new Date(), 'require\("fs"\)']}}
  - id: no-clock-or-chance
    title: Date and Math.random are undefined at run time
    spec: script#the-sandbox
    script: const m = Math; return [typeof Date, typeof m.random, m.max(1, 2)]
    expect: {result: {result: [undefined, undefined, 2]}}
  - id: no-way-out
    title: There are no timers, network, modules or environment
    spec: script#the-sandbox
    script: return [typeof setTimeout, typeof setInterval, typeof queueMicrotask, typeof fetch, typeof require, typeof process.env, typeof performance]
    expect: {result: {result: {$length: 7, $every: undefined}}}
  - id: frozen-globals
    title: Math, process and budget are frozen
    spec: script#the-sandbox
    script: return [Math, process, budget].map(Object.isFrozen)
    expect: {result: {result: [true, true, true]}}
  - id: console
    title: console exists, and reaches neither stdout nor the logs
    spec: script#the-sandbox
    script: console.log("aside"); console.error("aside"); return 1
    expect: {result: {result: 1, logs: []}, stdout: {$lacks: aside}}
  - id: spinning-at-the-start
    title: A script that spins before its first await is stopped
    spec: script#the-sandbox
    script: for (;;) {}
    expect: {result: {status: failed}}
  - id: endless-recursion
    title: Endless recursion fails the run, not the process
    spec: script#errors
    script: const down = () => down() + 1; return down()
    expect: {result: {status: failed}}
  - id: thrown-error
    title: What the script throws is reported as String(value)
    spec: script#errors
    script: throw new TypeError("bad")
    expect: {result: {status: failed, error: {message: "TypeError: bad"}}}
  - id: thrown-value
    title: A thrown value that is no error is reported too
    spec: script#errors
    script: await null; throw 42
    expect: {result: {status: failed, error: {message: "42"}}}
  - id: runtime-error
    title: An error made by the runtime is reported as its message, with a name and a stack
    spec: script#errors
    script: await agent("")
    expect:
      result: {status: failed, error: {message: workflow agent prompt must be a non-empty string, name: Error, stack: {$regex: \S}}}
  - id: javascript-json
    title: The return value is written as JSON.stringify writes it
    spec: script#the-return-value
    script: 'return { b: [1.0, 1e21, 1e-7, -0, NaN, 0.1 + 0.2], 2: "é😀", 1: "\ud83d", own: { toJSON: () => "mine" } }'
    expect: {stdout: {$contains: '"result":{"1":"\ud83d","2":"é😀","b":[1,1e+21,1e-7,0,null,0.30000000000000004],"own":"mine"}'}}
  - id: promise-returned
    title: A returned promise is awaited
    spec: script#the-return-value
    script: return agent("Hello")
    expect: {result: {result: "r:Hello"}}
  - id: nothing-returned
    title: A script that returns nothing fails
    spec: script#the-return-value
    script: log("done")
    expect: &unserializable
      result:
        status: failed
        error: {message: "workflow result must be JSON-serializable; did you forget to await agent(), parallel(), or pipeline()?"}
  - id: function-returned
    title: A function is no result
    spec: script#the-return-value
    script: return () => 1
    expect: *unserializable
  - id: bigint-returned
    title: A BigInt inside the result fails
    spec: script#the-return-value
    script: "return { n: 1n }"
    expect: *unserializable
  - id: cycle-returned
    title: A cycle in the result fails
    spec: script#the-return-value
    script: const a = []; a.push(a); return a
    expect: *unserializable
  - id: near-misses
    title: Other objects may have the forbidden names, and Math keeps the rest
    spec: script#forbidden-constructs
    script: |
      const own = { now: () => 1, random: () => 2, require: () => 3 }
      return [own.now(), own.random(), own.require(), new Map().size, Math.floor(Math.PI), Math["ab" + "s"](-4)]
    expect: {result: {result: [1, 2, 3, 0, 3, 4]}}
  - id: symbol-returned
    title: A symbol is no result
    spec: script#the-return-value
    script: return Symbol("s")
    expect: *unserializable
  - id: short-work-is-no-spin
    title: A script may compute before its first await, and an object may be in the result twice
    spec: script#the-sandbox
    script: "let sum = 0; for (let i = 0; i < 200000; i++) sum += i; const shared = { sum }; return [shared, shared, { gone: undefined }]"
    expect: {result: {result: [{sum: 19999900000}, {sum: 19999900000}, {$equals: {}}]}}
