defaults:
  spec: hardened#worktrees-keep-work
  requires: [git]
  command: workflow --script-file flow.js <roots> --run-id r1
  files: {workspace/sub/notes.txt: "committed\n"}
  setup: cd workspace && git init -q && git add . && git commit -qm first
  script: 'return agent("a", { isolation: "worktree" })'
cases:
  - id: commits-are-kept
    title: A worktree whose agent committed is kept at its new HEAD, and is a hit on resume
    provider: {do: [shell: "echo new > new.txt; git add .; git commit -qm work; git rev-parse HEAD | tr -d '\\n' > <root>/head", echo]}
    expect:
      result: {agents: [{worktreePath: <state>/workflows/worktrees/r1/a1}]}
      files: {head: {text: {$same: result.agents.0.worktreeHead}}, state/workflows/worktrees/r1/a1/new.txt: {}}
    then: [{flags: --run-id r2 --resume-run-id r1, expect: {calls: [], result: {agents: [{status: cached}]}}}]
  - id: workspace-in-a-subfolder
    title: The agent starts in the folder of the worktree that matches the workspace
    flags: --workspace <workspace>/sub
    expect: {calls: [{cwd: <state>/workflows/worktrees/r1/a1/sub}]}
  - id: uncommitted-edits
    title: Uncommitted edits, which the worktree lacks, are a warning
    setup: cd workspace && git init -q && git add . && git commit -qm first && echo edited > sub/notes.txt
    expect: {result: {result: "r:a"}, warnings: [{$regex: '(?i)commit'}]}
  - id: long-status
    title: A git status over 1 MiB does not fail the agent
    provider: {do: [shell: "i=0; while [ $i -lt 4400 ]; do : > <240*x>$i; i=$((i + 1)); done", echo]}
    expect: {result: {result: "r:a", agents: [{worktreePath: <state>/workflows/worktrees/r1/a1}]}}
