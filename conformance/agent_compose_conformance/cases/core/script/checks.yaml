defaults:
  spec: script#forbidden-constructs
  command: workflow --script-file flow.js <roots>
  expect: {result: {status: failed}, eventTypes: [workflow_error], calls: []}
cases:
  - id: static-import
    title: An import declaration is refused
    script: import fs from "node:fs"
    expect: {result: {error: {message: workflow scripts must not use import}}}
  - id: dynamic-import
    title: import() is refused, before any agent runs
    script: await agent("first"); await import("node:fs")
    expect: {result: {error: {message: workflow scripts must not use import}}}
  - id: require
    title: require() is refused even where it never runs
    script: function unused() { return require("fs") }
    expect: {result: {error: {message: workflow scripts must not use require}}}
  - id: date-now
    title: Date.now() is refused
    script: return `${Date.now()}`
    expect: {result: {error: {message: workflow scripts must not use Date.now()}}}
  - id: math-random
    title: Math.random() is refused
    script: return Math.random()
    expect: {result: {error: {message: workflow scripts must not use Math.random()}}}
  - id: math-random-in-pieces
    title: A name joined from literals is seen through
    script: return Math["ran" + "dom"]()
    expect: {result: {error: {message: workflow scripts must not use Math.random()}}}
  - id: new-date
    title: new Date() is refused, with an argument too
    script: return new Date(0)
    expect: {result: {error: {message: workflow scripts must not use new Date()}}}
  - id: syntax-error
    title: A syntax error fails the run before it starts, with its line and column
    spec: script#language
    script: "await agent('first')\nconst = 1"
    expect: {result: {error: {message: {$regex: '\b3\D{1,10}[67]\b'}}}}
  - id: deep-in-the-tree
    title: A construct is found in a default value, in a class, and with a quoted name
    script: class A { run({ at = [Date["now"]()] }) {} }
    expect: {result: {error: {message: workflow scripts must not use Date.now()}}}
    then:
      - {script: "return Math['r' + 'and' + 'om']()", expect: {result: {error: {message: workflow scripts must not use Math.random()}}}}
      - {script: return new Date, expect: {result: {error: {message: workflow scripts must not use new Date()}}}}
