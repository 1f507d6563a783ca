defaults:
  spec: hardened#script-errors-and-output
  command: workflow --script-file flow.js <roots>
cases:
  - id: line-of-an-error
    title: An error's stack has the script's own line
    source: |
      export const meta = {
        name: "flow",
        description: "A case",
      }
      await null

      null.field
    expect: {result: {status: failed, error: {stack: {$regex: 'flow\.js:7\b'}}}}
  - id: log-undefined
    title: log(undefined) logs the word
    script: log(undefined); return 1
    expect: {result: {logs: [undefined]}, events: [{}, {message: undefined}, {}]}
  - id: console
    title: console.log writes plain text to stderr
    script: console.log("aside", 1); return 1
    expect: {stderr: {$regex: '(?m)^aside 1$'}, result: {logs: []}}
