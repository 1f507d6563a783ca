defaults:
  spec: prompt#transcript-and-final-text
  command: prompt --provider codex --message-file message.txt <roots>
  message: Hello
cases:
  - id: live
    title: The transcript reaches stderr while the turn still runs
    provider: {do: [begin, say: "Thinking\n", wait: seen, say: Done, finish]}
    steps:
      - wait: {stderr: {$contains: Thinking}}
      - open: seen
    expect: {result: {transcript: "Thinking\nDone"}}
  - id: line-ends
    title: CRLF becomes LF in the transcript, but not in the final text
    provider: {do: [reply: "one\r\ntwo\rthree"]}
    expect: {result: {transcript: "one\ntwo\rthree", finalText: "one\r\ntwo\rthree"}}
  - id: trimmed-at-its-end
    title: The transcript loses JavaScript's white space at its end only
    provider: {do: [reply: "\n  text\u0085 \n\u00a0\ufeff"]}
    expect: {result: {transcript: "\n  text\u0085"}}
  - id: messages-join
    title: Messages follow each other with no separator, and the last is the answer
    provider: {do: [begin, say: First., say: Second., finish]}
    expect: {result: {transcript: First.Second., finalText: Second.}}
  - id: fallback
    title: With no final answer the transcript stands in for it
    provider:
      do: [begin, emit: {type: item.completed, item: {id: r, type: reasoning, text: Only thoughts}}, finish]
    expect: {result: {finalText: Only thoughts, finalTextSource: transcript_fallback}}
  - id: nothing-said
    title: A silent turn has the source none
    provider: {do: [begin, finish]}
    expect: {result: {finalText: "", finalTextSource: none, transcript: ""}}
  - id: warnings-stay-out
    title: A warning goes to stderr, and not into the transcript
    flags: --skill absent
    expect: {warnings: [{$contains: absent}], result: {transcript: "r:Hello"}}
