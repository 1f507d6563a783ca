defaults:
  spec: hardened#encodings
  command: prompt --provider codex --message-file message.txt <roots>
  message: Hello
cases:
  - id: marked-message
    title: A byte order mark on the message is not sent to the model
    message: "\ufeffHello"
    expect: {calls: [{prompt: Hello}]}
  - id: marked-json
    title: A schema, an args file and a request may start with a byte order mark
    flags: --output-schema-file schema.json
    files: {schema.json: "\ufeff{\"type\": \"integer\"}", args.json: "\ufeff[1]", job/request.json: "\ufeff{\"mode\": \"exec\", \"command\": \"true\"}"}
    provider: {do: [reply: "1"]}
    expect: {calls: [{schema: {type: integer}}]}
    then:
      - {command: workflow --script-file flow.js --args-file args.json <roots>, script: return args, expect: {result: {result: [1]}}}
      - {command: exec --request-file job/request.json <roots>, expect: {result: {success: true}}}
  - id: utf-16-text
    title: A message and an identity in UTF-16 are decoded
    files:
      message.txt: {text: "\ufeffGrüße 😀", encoding: utf-16-le}
      state/agents/system-prompts/system-prompt.txt: {text: "\ufeffBe brief.", encoding: utf-16-be}
    expect: {calls: [{prompt: Grüße 😀, system: "## Agent Identity\n\nBe brief."}]}
  - id: utf-16-script
    title: A script and its args in UTF-16 are decoded
    command: workflow --script-file flow.js --args-file args.json <roots>
    files:
      flow.js: {text: "\ufeffexport const meta = { name: 'n', description: 'd' }\r\nreturn args", encoding: utf-16-le}
      args.json: {text: "\ufeff\"é\"", encoding: utf-16-le}
    expect: {result: {result: é}}
  - id: latin-1-text
    title: Text that is not UTF-8 is repaired, with a warning that names the file
    files: {message.txt: {text: café, encoding: latin-1}}
    expect: {calls: [{prompt: "caf\ufffd"}], warnings: [{$contains: message.txt}]}
  - id: latin-1-json
    title: JSON that is not UTF-8 is an error that names the file and the offset
    flags: --output-schema-file schema.json
    files: {schema.json: {text: '{"description": "café"}', encoding: latin-1}}
    expect: {exitCode: 1, calls: [], stderr: {$regex: '(?s)(?=.*schema\.json)(?=.*\b20\b)'}}
  - id: latin-1-script
    title: A script that is not UTF-8 fails the run, and is named
    command: workflow --script-file flow.js <roots>
    files: {flow.js: {text: "export const meta = { name: 'n', description: 'd' }\nreturn 'café'", encoding: latin-1}}
    expect: {result: {status: failed, error: {message: {$contains: flow.js}}}}
  - id: folded-description
    title: A skill's folded or block description is read as YAML, onto one line
    spec: hardened#skill-front-matter
    flags: --skill folded --skill block
    files:
      home/.agents/skills/folded/SKILL.md: "---\nname: folded\ndescription: >\n  Finds\n  mistakes\n---\n"
      home/.agents/skills/block/SKILL.md: "---\nname: block\ndescription: |\n  Writes\n  pages\n---\n"
    expect: {calls: [{system: {$contains: ["- folded: Finds mistakes (", "- block: Writes pages ("]}}]}
  - id: nested-name
    title: A nested name is not the skill's name
    spec: hardened#skill-front-matter
    flags: --skill lint
    files: {home/.agents/skills/lint/SKILL.md: "---\nname: lint\ndescription: Finds mistakes\nsource:\n  name: upstream\n---\n"}
    expect: {calls: [{system: {$contains: "- lint: Finds mistakes ("}}]}
  - id: broken-json
    title: Broken JSON is reported with its file, line and column
    spec: hardened#broken-files
    command: exec --request-file job/request.json <roots>
    files: {job/request.json: "{\n  \"mode\": \"exec\",\n  \"command\": oops\n}\n"}
    expect: {exitCode: 1, stderr: {$regex: 'request\.json.*\b3\b.*\b14\b'}}
  - id: wrong-type
    title: A field of the wrong type is named
    spec: hardened#broken-files
    flags: --provider claude
    files: {state/agents/mcp/config.json: {json: {mcp_servers: {files: {type: local, command: serve, args: 5}}}}}
    expect: {exitCode: 1, calls: [], stderr: {$contains: [config.json, args]}}
  - id: broken-resume-state
    title: A broken resume state starts a new thread, with a warning
    spec: hardened#broken-files
    files: {state/agents/providers/codex.json: '{"threadId": "ear'}
    expect: {calls: [{thread: ""}], warnings: [{$contains: codex.json}]}
