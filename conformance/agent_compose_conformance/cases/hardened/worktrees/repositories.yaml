defaults:
  spec: hardened#worktrees-in-real-repositories
  requires: [git]
  command: workflow --script-file flow.js <roots> --run-id r1
  files: {workspace/notes.txt: "committed\n"}
  setup: cd workspace && git init -q && git add . && git commit -qm first
  script: 'return agent("a", { isolation: "worktree" })'
anchors:
  - &removed
    result: {result: "r:a", agents: [{worktreePath: ""}]}
    files: {state/workflows/worktrees/r1/a1: null, workspace/.git/worktrees/a1: null}
cases:
  - id: started-from-a-hook
    title: Git's inherited variables reach neither the runtime's git nor an isolated agent, but its settings do
    env:
      GIT_DIR: <workspace>/.git
      GIT_INDEX_FILE: <workspace>/.git/index
      GIT_CONFIG_COUNT: "1"
      GIT_CONFIG_KEY_0: user.colour
      GIT_CONFIG_VALUE_0: green
    setup: cd workspace && git init -q && git add . && git commit -qm first && echo staged > notes.txt && git add .
    provider:
      do:
        - shell: >-
            git config user.colour > <root>/seen; touch new.txt; git add .; git commit -qm work;
            cd <workspace>; git log --format=%s >> <root>/seen; git status --short >> <root>/seen
        - echo
    expect: {files: {seen: {text: "green\nfirst\nM  notes.txt\n"}}}
  - id: failing-hook
    title: A failing post-checkout hook is a warning, and leaves no worktree
    setup: |
      cd workspace && git init -q && git add . && git commit -qm first && mkdir -p .git/hooks
      printf '#!/bin/sh\necho tool missing >&2; exit 2\n' > .git/hooks/post-checkout && chmod +x .git/hooks/post-checkout
    expect: {<<: *removed, warnings: [{$contains: tool missing}]}
  - id: submodule
    title: An empty submodule is a warning, and fetching it does not keep the worktree
    setup: |
      git init -q lib && git -C lib commit -q --allow-empty -m lib && cd workspace && git init -q
      git -c protocol.file.allow=always submodule -q add <root>/lib lib && git add . && git commit -qm first
    provider: {do: [shell: git -c protocol.file.allow=always submodule -q update --init, echo]}
    expect: {<<: *removed, warnings: [{$regex: '(?i)submodule'}]}
  - id: named-while-it-is-made
    title: A record names a worktree while it is checked out, and an abort then leaves none
    setup: |
      cd workspace && git init -q && git add . && git commit -qm first && mkdir -p .git/hooks
      printf '#!/bin/sh\ngrep -c worktrees/r1/a1 <state>/workflows/runs/r1/agents/a1/record.json > <root>/n\nmv <root>/n <root>/named\nsleep 20\n' > .git/hooks/post-checkout
      chmod +x .git/hooks/post-checkout
    steps: [wait: {files: {named: {}}}, signal: SIGTERM, within: 4]
    expect:
      result: {status: aborted, agents: [{worktreePath: ""}]}
      files: {named: {text: "1\n"}, state/workflows/worktrees/r1/a1: null, workspace/.git/worktrees/a1: null}
  - id: answer-before-clean-up
    title: An answer is stored before its worktree is inspected, so a kill then loses nothing
    # Git asks this hook at each `git status`. It waits once, after the agent has run.
    setup: |
      cd workspace && git init -q && git add . && git commit -qm first && git config core.fsmonitor <root>/monitor
      printf '#!/bin/sh\nmv <root>/answered <root>/inspecting 2> /dev/null && sleep 20\nexit 1\n' > ../monitor && chmod +x ../monitor
    provider: {do: [shell: touch new.txt <root>/answered, echo]}
    steps: [wait: {files: {inspecting: {}}}, signal: SIGKILL]
    expect: {exitCode: -9}
    then:
      - flags: --run-id r2 --resume-run-id r1
        expect:
          calls: []
          result: {agents: [{status: cached, worktreePath: <state>/workflows/worktrees/r1/a1, gitStatus: "?? new.txt"}]}
  - id: state-in-the-workspace
    title: With the workspace as the state root, git sees the user's new files and none of the runtime's
    flags: --state-root <workspace>
    setup: cd workspace && git init -q && git add . && git commit -qm first && mkdir -p workflows && touch workflows/mine.js
    script: 'await agent("work", { isolation: "worktree" }); return agent("look")'
    provider:
      when: {work: [shell: touch new.txt, echo], look: [shell: git status --short -uall > <root>/seen, echo]}
    validate: false
    expect: {files: {seen: {text: "?? workflows/mine.js\n"}}}
  - id: resume-state-in-the-workspace
    title: Git does not see the resume state of a prompt
    command: prompt --provider codex --message-file message.txt <roots> --state-root <workspace>/.state
    message: Hello
    validate: false
    expect: {files: {workspace/.state/agents/providers/codex.json: {}}}
    then:
      - message: Again
        provider: {do: [shell: git status --short > <root>/seen, echo]}
        validate: false
        expect: {files: {seen: {text: ""}}}
