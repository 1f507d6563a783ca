defaults:
  spec: extensions#usage
  command: workflow --script-file flow.js <roots> --run-id r1
cases:
  - id: recorded-turn
    title: The result has the tokens of a recorded turn
    providers: [codex, claude, gemini, opencode, pi]
    command: prompt --provider <provider> --message-file message.txt <roots>
    message: Hello
    provider: {do: [replay: <provider>/plain]}
    expect: {result: {usage: {inputTokens: 10, cachedInputTokens: 0, outputTokens: 5}}}
    only: {gemini: {expect: {result: {usage: {inputTokens: 20, outputTokens: 10}}}}}
  - id: running-totals
    title: A resumed Codex turn counts only its own tokens, the cached ones among its input
    command: prompt --provider codex --message-file message.txt <roots>
    message: Hello
    then:
      - provider: {do: [begin, say: Done, emit: {type: turn.completed, usage: {input_tokens: 110, cached_input_tokens: 30, output_tokens: 12}}]}
        expect: {result: {usage: {inputTokens: 100, cachedInputTokens: 30, outputTokens: 7}}}
  - id: sum-and-budget
    title: A run adds up its agents' tokens and can budget by them, and a reused agent costs nothing
    flags: --budget-basis reported
    script: await agent("a"); await agent("b"); return budget.spent()
    expect: {result: {result: 30, usage: {inputTokens: 20, outputTokens: 10}, agents: {$every: {usage: {inputTokens: 10, outputTokens: 5}}}}}
    then: [{flags: --budget-basis reported --run-id r2 --resume-run-id r1, expect: {calls: [], result: {result: 0}}}]
