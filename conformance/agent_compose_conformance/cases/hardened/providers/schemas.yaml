defaults:
  spec: hardened#schemas
  command: prompt --provider claude --message-file message.txt <roots> --output-schema-file schema.json
  message: Hello
cases:
  - id: claude-list
    title: Claude gets a list inside an object, and the answer is the list
    files: {schema.json: {json: {type: array, items: {type: string}}}}
    provider: {do: [reply: '{"value":["a"]}']}
    expect:
      calls: [{schema: {type: object, properties: {value: {type: array}}}}]
      result: {finalText: '["a"]'}
  - id: claude-union
    title: Claude gets a union of objects inside an object
    files: {schema.json: {json: {type: object, oneOf: [{required: [a]}, {required: [b]}]}}}
    provider: {do: [reply: '{"value":{"a":1}}']}
    expect:
      calls: [{schema: {type: object, required: [value]}}]
      result: {finalText: '{"a":1}'}
  - id: claude-unknown-keywords
    title: Claude gets no keyword that it does not know
    files: {schema.json: {json: {type: object, discriminator: {propertyName: a}, properties: {a: {type: string, x-order: 1}}}}}
    provider: {do: [reply: '{"a":"b"}']}
    expect: {calls: [{schema: {$equals: {type: object, properties: {a: {type: string}}}}}]}
  - id: codex-refused-rules
    title: The strict form tells in words a pattern that OpenAI refuses
    command: prompt --provider codex --message-file message.txt <roots> --output-schema-file schema.json
    files: {schema.json: {json: {type: object, properties: {a: {type: string, pattern: "^(?!x)"}}, required: [a]}}}
    provider:
      whenSchemaIsLoose:
        - begin
        - fail: "Invalid schema for response_format 'codex_output_schema': regex lookaround is not supported."
      do: [reply: '{"a":"b"}']
    expect:
      calls: [{}, {schema: {properties: {a: {description: {$contains: "^(?!x)"}}}}}]
      result: {finalText: '{"a":"b"}'}
  - id: unusable-keyword
    title: A keyword that cannot be applied is a warning, and the other keywords still hold
    files: {schema.json: {json: {type: object, properties: {a: {pattern: "(?i)b"}, count: {type: integer}}}}}
    provider: {do: [reply: '{"a":"b","count":"many"}']}
    expect: {warnings: [{$contains: "(?i)b"}, {$contains: count}]}
  - id: slow-pattern
    title: A pattern that backtracks without end on a key is given up, with a warning
    files: {schema.json: {json: {type: object, patternProperties: {'^(\w+\s?)*$': {type: number}}}}}
    provider: {do: [reply: '{"Number of open issues in the backend repository of the team today?":1}']}
    expect: {exitCode: 0, warnings: [{$contains: '(\w+\s?)*'}]}
