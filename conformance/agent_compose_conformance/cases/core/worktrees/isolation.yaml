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
  - id: failed-shows-its-changes
    title: The record of a failed agent has its worktree's status and HEAD
    provider: {do: [shell: echo edited > notes.txt, begin, fail: failed]}
    expect:
      result: {agents: [{status: error, gitStatus: " M notes.txt"}]}
      files: {head: {text: {$same: result.agents.0.worktreeHead}}}
  - id: aborted-is-kept
    title: An aborted agent's worktree is kept, with its status
    provider: {do: [shell: echo new > new.txt, open: written, hang]}
    steps: [wait: {files: {stand-in/gates/written: {}}}, signal: SIGTERM]
    expect:
      result: {status: aborted, agents: [{status: skipped, worktreePath: <state>/workflows/worktrees/r1/a1, gitStatus: "?? new.txt"}]}
      files: {state/workflows/worktrees/r1/a1/new.txt: {}}
  - id: every-provider
    title: The provider works in the worktree, and an agent without isolation in the workspace
    providers: [claude, gemini, opencode, pi]
    flags: --provider <provider>
    script: 'await agent("a"); return agent("b", { isolation: "worktree" })'
    expect: {calls: [{cwd: <workspace>}, {cwd: <state>/workflows/worktrees/r1/a2}]}
  - id: new-files-alone
    title: An untracked file is enough to keep a worktree, each agent has its own, and no branch is made
    script: 'await agent("write", { isolation: "worktree", agentType: "fixer" }); return agent("read", { isolation: "worktree" })'
    provider: {when: {write: [shell: mkdir new; echo new > new/file.txt, echo], read: [shell: git for-each-ref refs/heads | wc -l > <root>/branches, echo]}}
    expect:
      calls: [{system: {$endsWith: "Workflow agent type: fixer\nWorkflow isolation: worktree"}}, {}]
      result: {agents: [{worktreePath: <state>/workflows/worktrees/r1/a1, gitStatus: "?? new/"}, {worktreePath: ""}]}
      files: {branches: {text: "1\n"}, head: {text: {$same: result.agents.1.worktreeHead}}}
  - id: cannot-remove-keeps-the-path
    title: A worktree that could not be removed stays in its record
    provider: {do: [shell: git worktree lock ., echo]}
    expect: {result: {agents: [{status: done, worktreePath: <state>/workflows/worktrees/r1/a1}]}, eventTypes: {$includes: [log]}}
  - id: resume-twice
    title: A reused record keeps its worktree's status and HEAD, so it is a hit again
    spec: runs#resuming-worktrees
    provider: *edits
    then:
      - flags: *resume
      - flags: --run-id r3 --resume-run-id r2
        expect:
          calls: []
          result: {agents: [{gitStatus: " M notes.txt\n?? new.txt"}]}
          files: {head: {text: {$same: result.agents.0.worktreeHead}}}
  - id: resume-not-linked
    title: A repository of its own in the worktree's place is no hit
    spec: runs#resuming-worktrees
    provider: *edits
    then:
      - flags: *resume
        setup: cd state/workflows/worktrees/r1/a1 && rm .git && cp -R <workspace>/.git .git
        expect: *again
  - id: resume-beside-the-folder
    title: A worktree in a folder that only starts like the worktrees folder is no hit
    spec: runs#resuming-worktrees
    provider: *edits
    then:
      - flags: *resume
        files: {state/workflows/runs/r1/agents/a1/record.json: {patch: {worktreePath: <state>/workflows/worktrees-old}}}
        setup: git -C workspace worktree move <state>/workflows/worktrees/r1/a1 <state>/workflows/worktrees-old
        expect: *again
  - id: workspace-is-a-subfolder
    title: A workspace below the repository's root gets a worktree of the whole repository
    flags: --workspace <workspace>/inner
    files: {workspace/inner/file.txt: inner}
    provider: *edits
    expect:
      calls: [{cwd: {$startsWith: <state>/workflows/worktrees/r1/a1}}]
      files: {state/workflows/worktrees/r1/a1/inner/file.txt: {text: inner}}
