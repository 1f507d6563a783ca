defaults:
  spec: prompt#structured-output
  command: prompt --message-file message.txt <roots> --output-schema-file schema.json
  message: Hello
  files:
    schema.json:
      json: &schema {type: object, properties: {answer: {type: integer}}, required: [answer], additionalProperties: false}
cases:
  - id: codex
    title: Codex gets the schema, and its answer is the final text
    flags: --provider codex
    provider: {do: [replay: codex/structured]}
    expect: {calls: [{schema: {$equals: *schema}}], result: {finalText: '{"answer":42}'}}
  - id: claude
    title: Claude gets the schema, and its structured output is the final text
    flags: --provider claude
    provider: {do: [replay: claude/structured]}
    expect:
      calls: [{schema: {$equals: *schema}}]
      result: {finalText: '{"answer":42}', finalTextSource: provider_message, stopReason: tool_use}
  - id: answer-ignores-the-schema
    title: An answer that is not JSON is still the result
    flags: --provider claude
    provider: {do: [replay: claude/structured-ignored]}
    expect: {result: {finalText: Hello from mock., stopReason: end_turn}}
  - id: gemini-refuses
    title: Gemini answers to a schema, or refuses it before it starts
    flags: --provider gemini
    provider: &wrong-at-first {do: [reply: '{"answer":"many"}'], when: {many: [reply: '{"answer":42}']}}
    expect:
      either:
        - {exitCode: 1, stdout: "", calls: [], stderr: {$contains: structured JSON output is not supported by gemini runner}}
        - calls: [{input: {$contains: '"required":["answer"]'}, servers: {$length: 1}}, {thread: thread-1}]
          result: {finalText: '{"answer":42}'}
  - id: opencode-refuses
    title: OpenCode answers to a schema, or refuses it before it starts
    flags: --provider opencode
    provider: *wrong-at-first
    expect:
      either:
        - {exitCode: 1, stdout: "", calls: [], stderr: {$contains: structured JSON output is not supported by opencode runner}}
        - calls: [{input: {$contains: '"required":["answer"]'}, servers: {$length: 1}}, {thread: thread-1}]
          result: {finalText: '{"answer":42}'}
  - id: pi-refuses
    title: Pi answers to a schema, or refuses it before it starts
    flags: --provider pi
    provider: *wrong-at-first
    expect:
      either:
        - {exitCode: 1, stdout: "", calls: [], stderr: {$contains: structured JSON output is not supported by pi runner}}
        - calls: [{input: {$contains: '"required":["answer"]'}, extensions: {$length: 1}}, {thread: thread-1}]
          result: {finalText: '{"answer":42}'}
  - id: not-json
    title: A schema file that is not JSON is refused
    flags: --provider codex
    files: {schema.json: "{type: object}"}
    expect: {exitCode: 1, stdout: "", calls: [], stderr: {$contains: --output-schema-file must contain valid JSON}}
  - id: not-an-object
    title: A schema file that holds a list is refused
    flags: --provider codex
    files: {schema.json: "[]"}
    expect: {exitCode: 1, stdout: "", calls: [], stderr: {$contains: --output-schema-file must contain a JSON object}}
  - id: null-or-text
    title: A schema file that holds null or a string is refused
    flags: --provider codex
    files: {schema.json: "null"}
    expect: &no-object {exitCode: 1, stdout: "", calls: [], stderr: {$contains: --output-schema-file must contain a JSON object}}
    then: [{flags: --provider codex, files: {schema.json: '"object"'}, expect: *no-object}]
  - id: on-a-resumed-thread
    title: A resumed turn gets the schema, the model and the workspace again
    providers: [codex, claude]
    command: prompt --message-file message.txt <roots> --output-schema-file schema.json --provider <provider>
    provider: &fits {do: [reply: '{"answer":1}']}
    then:
      - flags: --model m2
        provider: *fits
        expect: {calls: [{thread: thread-1, schema: {$equals: *schema}, model: m2, cwd: <workspace>, unattended: true}]}
