defaults:
  spec: script#meta
  command: workflow --script-file flow.js <roots>
  expect: {result: {status: failed}, eventTypes: [workflow_error]}
cases:
  - id: every-field
    title: All fields of meta are reported, and a phase's other keys dropped
    source: |
      export const meta = {
        name: `full`, "description": 'Every field', whenToUse: "Always",
        phases: [{ title: "One", detail: "First", model: "m", weight: -1.5, flags: [true, null] }, { title: "Two" }],
      }
      return 1
    expect:
      eventTypes: [workflow_start, workflow_complete]
      events: [{meta: {$same: result.meta}}, {}]
      result:
        status: completed
        phases: []
        meta:
          $equals: {name: full, description: Every field, whenToUse: Always,
                    phases: [{title: One, detail: First, model: m}, {title: Two}]}
  - id: not-first
    title: Nothing but comments may come before meta
    source: "const a = 1\nexport const meta = { name: 'n', description: 'd' }"
    expect: {result: {error: {message: "workflow first statement must be export const meta = {...}"}}}
  - id: let
    title: meta must be const
    source: "export let meta = { name: 'n', description: 'd' }"
    expect: {result: {error: {message: "workflow first statement must be export const meta = {...}"}}}
  - id: two-names
    title: The export declares one name
    source: "export const meta = { name: 'n', description: 'd' }, other = 1"
    expect: {result: {error: {message: workflow meta export must declare only meta}}}
  - id: other-name
    title: The export is named meta
    source: "export const info = { name: 'n', description: 'd' }"
    expect: {result: {error: {message: workflow first statement must export const meta}}}
  - id: not-an-object
    title: meta is an object
    source: export const meta = ["n"]
    expect: {result: {error: {message: workflow meta must be a plain object literal}}}
  - id: expression
    title: An expression is refused, with its place
    source: "export const meta = { name: 'n', description: 'd', phases: [{ title: 'a' + 'b' }] }"
    expect: {result: {error: {message: "meta.phases[0].title must be a static literal"}}}
  - id: template-with-a-hole
    title: A template with a substitution is not a literal
    source: "export const meta = { name: `n${1}`, description: 'd' }"
    expect: {result: {error: {message: meta.name must be a static literal}}}
  - id: sparse-array
    title: An array with a hole is refused
    source: "export const meta = { name: 'n', description: 'd', phases: [, { title: 'a' }] }"
    expect: {result: {error: {message: meta.phases must not contain sparse arrays}}}
  - id: array-spread
    title: Array spread is refused
    source: "export const meta = { name: 'n', description: 'd', phases: [...[]] }"
    expect: {result: {error: {message: meta.phases must not contain array spread}}}
  - id: object-spread
    title: Object spread is refused
    source: "export const meta = { name: 'n', description: 'd', ...{} }"
    expect: {result: {error: {message: meta must not contain object spread}}}
  - id: accessor
    title: An accessor is refused
    source: "export const meta = { get name() { return 'n' }, description: 'd' }"
    expect: {result: {error: {message: meta must contain only plain object properties}}}
  - id: computed-key
    title: A computed key is refused
    source: "export const meta = { ['name']: 'n', description: 'd' }"
    expect: {result: {error: {message: meta must contain only plain object properties}}}
  - id: reserved-key
    title: A key that could reach a prototype is refused at any depth
    source: "export const meta = { name: 'n', description: 'd', phases: [{ title: 'a', __proto__: null }] }"
    expect: {result: {error: {message: "meta.phases[0] contains reserved key: __proto__"}}}
  - id: blank-name
    title: The name may not be blank
    source: "export const meta = { name: ' ', description: 'd' }"
    expect: {result: {error: {message: meta.name must be a non-empty string}}}
  - id: no-description
    title: The description is required
    source: "export const meta = { name: 'n' }"
    expect: {result: {error: {message: meta.description must be a non-empty string}}}
  - id: when-to-use-not-text
    title: whenToUse, if it is there, is text
    source: "export const meta = { name: 'n', description: 'd', whenToUse: 5 }"
    expect: {result: {error: {message: meta.whenToUse must be a non-empty string}}}
  - id: phase-without-a-title
    title: Each phase has a title
    source: "export const meta = { name: 'n', description: 'd', phases: [{ detail: 'x' }] }"
    expect: {result: {error: {message: "meta.phases[0].title must be a non-empty string"}}}
  - id: phases-not-a-list
    title: phases is an array
    source: "export const meta = { name: 'n', description: 'd', phases: 'One' }"
    expect: {result: {error: {message: meta.phases must be an array}}}
  - id: phase-not-an-object
    title: Each phase is an object
    source: "export const meta = { name: 'n', description: 'd', phases: ['One'] }"
    expect: {result: {error: {message: "meta.phases[0] must be a plain object"}}}
  - id: unknown-field
    title: An unknown field is refused
    source: "export const meta = { name: 'n', description: 'd', version: 2 }"
    expect: {result: {error: {message: "unsupported workflow meta field: version"}}}
  - id: other-reserved-keys
    title: constructor and prototype are reserved too, quoted or not
    source: "export const meta = { name: 'n', description: 'd', 'constructor': 1 }"
    expect: {result: {error: {message: "meta contains reserved key: constructor"}}}
    then:
      - source: "export const meta = { name: 'n', description: 'd', phases: [{ title: 'a', prototype: 1 }] }"
        expect: {result: {error: {message: "meta.phases[0] contains reserved key: prototype"}}}
  - id: blank-optional-fields
    title: A phase's detail and model, and whenToUse, may not be blank
    source: "export const meta = { name: 'n', description: 'd', phases: [{ title: 'a' }, { title: 'b', detail: ' ' }] }"
    expect: {result: {error: {message: "meta.phases[1].detail must be a non-empty string"}}}
    then:
      - source: "export const meta = { name: 'n', description: 'd', phases: [{ title: 'a', model: '' }] }"
        expect: {result: {error: {message: "meta.phases[0].model must be a non-empty string"}}}
      - source: "export const meta = { name: 'n', description: 'd', whenToUse: '' }"
        expect: {result: {error: {message: meta.whenToUse must be a non-empty string}}}
  - id: method-or-name
    title: A method is refused, and so is a variable's name
    source: "export const meta = { name: 'n', description: 'd', phases() {} }"
    expect: {result: {error: {message: meta must contain only plain object properties}}}
    then:
      - source: "export const meta = { name: 'n', description: cwd }"
        expect: {result: {error: {message: meta.description must be a static literal}}}
  - id: text-stays-as-written
    title: The texts of meta are not trimmed, and their escapes are read
    source: 'export const meta = { name: " n ", description: `a\tb`, phases: [] }; return 1'
    expect:
      eventTypes: [workflow_start, workflow_complete]
      result: {status: completed, meta: {$equals: {name: " n ", description: "a\tb", phases: []}}}
