defaults:
  spec: runs#worktrees
  requires: [git]
  command: workflow --script-file flow.js <roots> --run-id r1
  files: {workspace/notes.txt: "committed\n", workspace/.gitignore: "*.log\n"}
  setup: cd workspace && git init -q && git add . && git commit -qm first && git rev-parse HEAD | tr -d '\n' > ../head
  script: 'return agent("a", { isolation: "worktree" })'
cases:
  - id: own-folder
    title: The agent runs in a worktree of its own, and its header says so
    expect:
      calls:
        - cwd: <state>/workflows/worktrees/r1/a1
          system: "Workflow agent label: agent 1\nWorkflow isolation: worktree"
  - id: detached-at-head
    title: The worktree is detached at HEAD, without uncommitted changes
    setup: cd workspace && git init -q && git add . && git commit -qm first && echo edited > notes.txt
    provider: {do: [shell: "{ cat notes.txt; git rev-parse --abbrev-ref HEAD; } > <root>/seen", echo]}
    expect: {files: {seen: {text: "committed\nHEAD\n"}, workspace/notes.txt: {text: "edited\n"}}}
  - id: untouched-is-removed
    title: An untouched worktree is removed, from git's list too
    expect:
      result: {agents: [{status: done, isolation: worktree, worktreePath: "", gitStatus: ""}]}
      files: {state/workflows/worktrees/r1/a1: null, workspace/.git/worktrees/a1: null}
  - id: ignored-files-do-not-count
    title: Files that git ignores do not keep a worktree
    provider: {do: [shell: echo noise > build.log, echo]}
    expect: {result: {agents: [{worktreePath: ""}]}, files: {state/workflows/worktrees/r1/a1: null}}
  - id: changed-is-kept
    title: A changed worktree is kept with its status and HEAD, and nothing is merged
    provider: &edits {do: [shell: echo edited > notes.txt; echo new > new.txt, echo]}
    expect:
      result:
        agents: [{worktreePath: <state>/workflows/worktrees/r1/a1, gitStatus: " M notes.txt\n?? new.txt"}]
      files:
        head: {text: {$same: result.agents.0.worktreeHead}}
        state/workflows/worktrees/r1/a1/new.txt: {text: "new\n"}
        workspace/notes.txt: {text: "committed\n"}
  - id: failed-is-kept
    title: A failed agent's worktree is kept, even untouched
    provider: {do: [begin, fail: failed]}
    expect:
      result: {status: failed, agents: [{status: error, worktreePath: <state>/workflows/worktrees/r1/a1}]}
      files: {state/workflows/worktrees/r1/a1/notes.txt: {}}
  - id: cannot-remove
    title: A worktree that cannot be removed is only logged
    provider: {do: [shell: git worktree lock ., echo]}
    expect:
      result:
        result: "r:a"
        logs: [{$startsWith: "could not remove clean worktree <state>/workflows/worktrees/r1/a1: "}]
  - id: outside-git
    title: Outside git, isolation is the agent's error
    setup: "true"
    expect: {result: {status: failed, error: {message: workflow worktree isolation requires a git workspace}}, calls: []}
  - id: resume-removed
    title: An agent whose worktree was removed is a hit
    spec: runs#resuming-worktrees
    then: [{flags: &resume --run-id r2 --resume-run-id r1, expect: {calls: [], result: {agents: [{status: cached}]}}}]
  - id: resume-kept
    title: An agent whose kept worktree is as it left it is a hit
    spec: runs#resuming-worktrees
    provider: *edits
    then:
      - flags: *resume
        expect: {calls: [], result: {agents: [{status: cached, worktreePath: <state>/workflows/worktrees/r1/a1}]}}
  - id: resume-status-changed
    title: A kept worktree whose status changed is no hit
    spec: runs#resuming-worktrees
    provider: *edits
    then:
      - flags: *resume
        files: {state/workflows/worktrees/r1/a1/new.txt: null}
        expect: &again {calls: [{cwd: <state>/workflows/worktrees/r2/a1}]}
  - id: resume-head-moved
    title: A kept worktree whose HEAD moved is no hit
    spec: runs#resuming-worktrees
    provider: *edits
    then: [{flags: *resume, setup: git -C state/workflows/worktrees/r1/a1 commit -q --allow-empty -m later, expect: *again}]
  - id: resume-deleted
    title: A kept worktree that is gone is no hit
    spec: runs#resuming-worktrees
    provider: *edits
    then: [{flags: *resume, setup: rm -r state/workflows/worktrees/r1/a1, expect: *again}]
  - id: resume-moved-away
    title: A worktree outside the worktrees folder is no hit
    spec: runs#resuming-worktrees
    provider: *edits
    then:
      - flags: *resume
        files: {state/workflows/runs/r1/agents/a1/record.json: {patch: {worktreePath: <root>/elsewhere}}}
        setup: git -C workspace worktree move <state>/workflows/worktrees/r1/a1 <root>/elsewhere
        expect: *again
