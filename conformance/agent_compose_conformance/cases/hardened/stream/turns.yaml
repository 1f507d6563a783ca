anchors:
  - &start {v: 1, seq: 0, type: start, provider: codex, stateRoot: <state>, workspace: <workspace>, home: <home>}
  - &one {v: 1, seq: 1, type: human_message, message: one}
defaults:
  spec: hardened#streams
  command: stream
cases:
  - id: cancel-in-a-turn
    title: cancel interrupts a running turn
    stdin: [*start, {<<: *one, message: HOLD}]
    steps: [wait: {stdout: {$contains: Partial}}, send: {v: 1, seq: 2, type: cancel}, close: stdin, within: 4]
    expect: {frames: {$last: {type: result, stopReason: cancelled, transcript: Partial}}, survivors: []}
  - id: character-split-between-chunks
    title: A character split between two chunks of output arrives whole
    stdin:
      - v: 1
        seq: 0
        type: command
        workspace: <workspace>
        request:
          mode: exec
          command: sh
          args: [-c, 'printf "a\344"; until [ -e <root>/stand-in/gates/read ]; do sleep 0.01; done; printf "\270\226"']
    steps: [wait: {frames: {$includes: [{type: stdout}]}}, open: read, close: stdin]
    expect: {frames: {$includes: [{type: stdout, text: a}, {type: stdout, text: 世}, {type: result, stdout: a世}]}}
  - id: item-id-reused
    title: An item id that Codex uses again in the next turn loses no text
    stdin: [*start, *one, {<<: *one, seq: 2}]
    provider: {do: [begin, emit: {type: item.completed, item: {id: item_1, type: agent_message, text: Done.}}, finish]}
    expect: {frames: {$last: {transcript: "Done.\nDone."}}}
  - id: frames-after-eof
    title: Frames after eof are ignored
    stdin: [*start, {v: 1, seq: 1, type: eof}, {<<: *one, seq: 2}, {v: 1, seq: 3, type: eof}]
    expect: {frames: [{type: started}, {type: result, stopReason: eof}], calls: []}
