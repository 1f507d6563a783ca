defaults:
  spec: extensions#named-worktrees
  requires: [git, bash]
  command: workflow --script-file flow.js <roots> --run-id r1
  files: {workspace/notes.txt: "committed\n"}
  setup: cd workspace && git init -q && git add . && git commit -qm first
cases:
  - id: shared
    title: Steps with one name share a worktree, and the workspace is not touched
    script: 'await agent("a", { worktree: "fix" }); return (await shell("cat notes.txt", { worktree: "fix" })).stdout'
    provider: {do: [shell: echo edited > notes.txt, echo]}
    expect:
      calls: [{cwd: <state>/workflows/worktrees/r1/named/fix}]
      result: {result: "edited\n"}
      files: {workspace/notes.txt: {text: "committed\n"}}
  - id: rebuilt
    title: A resume rebuilds a worktree whose folder is gone
    script: 'await agent("write", { worktree: "fix" }); return agent("read", { worktree: "fix" })'
    provider: {when: {write: [shell: echo new > new.txt, echo], read: [begin, fail: failed]}}
    expect: {result: {status: failed}, files: {workspace/new.txt: null}}
    then:
      - flags: --run-id r2 --resume-run-id r1
        setup: rm -r state/workflows/worktrees/r1/named/fix
        provider: {do: [shell: cp new.txt <root>/seen, echo]}
        expect: {calls: [{prompt: read}], files: {seen: {text: "new\n"}}}
