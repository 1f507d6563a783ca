defaults:
  spec: runs#hashes
  command: workflow --script-file flow.js <roots> --run-id r1
  script: return 1
cases:
  - id: script
    title: scriptHash is of the whole source, comments and line ends included
    source: &source "// é\r\nexport const meta = { name: 'n', description: 'd' }\r\nreturn 1\r\n"
    expect: {files: {state/workflows/runs/r1/run.json: {json: {scriptHash: {$hash: *source}}}}}
  - id: script-with-a-byte-order-mark
    title: A script may start with a byte order mark, which its hash covers
    source: &marked "\ufeffexport const meta = { name: 'n', description: 'd' }\nreturn 1"
    expect: {result: {result: 1}, files: {state/workflows/runs/r1/run.json: {json: {scriptHash: {$hash: *marked}}}}}
  - id: no-args
    title: Without args, argsHash is of null
    expect: {files: {state/workflows/runs/r1/run.json: {json: {argsHash: {$hash: "null"}}}}}
  - id: args-are-sorted
    title: argsHash sorts keys at every depth by UTF-16 unit, and keeps the order of lists
    flags: --args-file args.json
    files: {args.json: '{"～": 1, "😀": 2, "b": [{"z": 1, "a": 2}, 0], "B": 3}'}
    expect:
      files: {state/workflows/runs/r1/run.json: {json: {argsHash: {$hash: '{"B":3,"b":[{"a":2,"z":1},0],"😀":2,"～":1}'}}}}
  - id: args-as-javascript-writes-them
    title: argsHash writes numbers, and keys that are integers, as JavaScript does
    flags: --args-file args.json
    files: {args.json: '{"n": [1.0, 1E21, 0.0000001, 9007199254740993], "10": 0, "9": 0}'}
    expect:
      files: {state/workflows/runs/r1/run.json: {json: {argsHash: {$hash: '{"9":0,"10":0,"n":[1,1e+21,1e-7,9007199254740992]}'}}}}
  - id: plain-call
    title: inputHash is of eleven fields, the unset ones empty
    script: return agent("Hello")
    expect:
      result:
        agents:
          - inputHash:
              $hash: '{"agentType":"","effort":"","invocationKey":"root/agent:0","isolation":"","label":"agent 1","model":"","phase":"","prompt":"Hello","provider":"codex","schema":null,"scriptHash":"sha256:d8e0089e1cb59e4c314a75543a9c62fe28b4a18330b79e8a152fe9c4471cd24c"}'
  - id: every-option
    title: inputHash has each option but the timeout, and the provider's plain name
    script: 'return agent("Hello", { key: "k", label: "L", phase: "P", provider: "claude-code", model: "m", effort: "low", agentType: "t", timeoutMs: 60000 })'
    expect:
      result:
        agents:
          - inputHash:
              $hash: '{"agentType":"t","effort":"low","invocationKey":"root/key:k","isolation":"","label":"L","model":"m","phase":"P","prompt":"Hello","provider":"claude","schema":null,"scriptHash":"sha256:47a661d9c13b685ab44689575dc1530c3dbed09dca457ad55c7482da76e97ff4"}'
  - id: prompt-escapes
    title: inputHash escapes the prompt as JavaScript does
    script: return agent("é😀 \u0001 \"q\" /\n")
    expect:
      result:
        agents:
          - inputHash:
              $hash: '{"agentType":"","effort":"","invocationKey":"root/agent:0","isolation":"","label":"agent 1","model":"","phase":"","prompt":"é😀 \u0001 \"q\" /\n","provider":"codex","schema":null,"scriptHash":"sha256:785be830315b49b4985f825c281223f729c488fd788c06724b66206b56021782"}'
  - id: schema-from-the-script
    title: A schema written in the script is hashed in the order written
    script: 'return agent("SAY:1", { schema: { type: "number", maximum: 1e21, description: "d" } })'
    expect:
      result:
        agents:
          - inputHash:
              $hash: '{"agentType":"","effort":"","invocationKey":"root/agent:0","isolation":"","label":"agent 1","model":"","phase":"","prompt":"SAY:1","provider":"codex","schema":{"type":"number","maximum":1e+21,"description":"d"},"scriptHash":"sha256:d8ca065495f39ef25366f681b65205b1c43830d1cc815d64e30fc8957766cbe5"}'
  - id: nested-script
    title: A nested call is hashed with the script that holds it
    files: {child.js: 'export const meta = { name: "child", description: "d" }; return agent("Hello")'}
    script: return workflow("child.js")
    expect:
      result:
        agents:
          - inputHash:
              $hash: '{"agentType":"","effort":"","invocationKey":"root/workflow:0:child/nested:child/agent:0","isolation":"","label":"agent 1","model":"","phase":"","prompt":"Hello","provider":"codex","schema":null,"scriptHash":"sha256:93bf6aa7a975a6534f57de27ddeb42d5db084b9fabc3de41dac3150b78c08c38"}'
