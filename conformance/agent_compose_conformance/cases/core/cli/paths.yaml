defaults:
  spec: cli#paths
  command: prompt --provider codex --message-file message.txt --state-root <state>
  message: Hello
  files: {first: {folder: true}, second: {folder: true}}
cases:
  - id: workspace-option-wins
    title: --workspace wins over the environment
    flags: --workspace <workspace>
    env: {WORKSPACE: <root>/first}
    expect: {calls: [{cwd: <workspace>}]}
  - id: workspace-variable
    title: WORKSPACE wins over AGENT_COMPOSE_WORKSPACE
    env: {WORKSPACE: <root>/first, AGENT_COMPOSE_WORKSPACE: <root>/second}
    expect: {calls: [{cwd: <root>/first}]}
  - id: empty-values-are-passed-over
    title: An empty option and an empty variable count as unset
    flags: --workspace ""
    env: {WORKSPACE: "", AGENT_COMPOSE_WORKSPACE: <root>/second}
    expect: {calls: [{cwd: <root>/second}]}
  - id: home-variable
    title: The home defaults to HOME
    flags: --workspace <workspace>
    env: {HOME: <root>/first}
    expect: {calls: [{folders: {$includes: [<root>/first]}}]}
  - id: relative-paths
    title: Relative paths are made absolute and tidied
    flags: --workspace first/../workspace --state-root ./state/ --home home
    expect: {calls: [{cwd: <workspace>, folders: {$unordered: [<state>, <home>, <runtime>]}}]}
  - id: links-stay
    title: A symbolic link in a path is not resolved
    files: {shortcut: {link: <workspace>}}
    flags: --workspace shortcut
    expect: {calls: [{cwd: <root>/shortcut}]}
  - id: runtime-root-beside-the-state-root
    title: The runtime root follows the state root
    flags: --workspace <workspace> --state-root <root>/first/inner
    expect: {calls: [{folders: {$includes: [<root>/first/runtime]}}]}
  - id: spaces-and-accents
    title: Paths may hold spaces and letters beyond ASCII
    files: {"my wörk/note é.txt": Bonjour}
    flags: --workspace "my wörk" --message-file "my wörk/note é.txt"
    expect: {calls: [{cwd: <root>/my wörk, prompt: Bonjour}]}
  - id: environment-is-passed-on
    title: A provider inherits the whole environment
    spec: cli#environment
    flags: --workspace <workspace>
    env: {TEAM_SETTING: "a b=c", PYTHONPATH: <root>/first}
    expect: {calls: [{env: {TEAM_SETTING: "a b=c", PYTHONPATH: <root>/first}}]}
  - id: no-locale-is-added
    title: A child gets no locale that the runtime was not given
    spec: cli#environment
    command: exec --request-file job/request.json <roots>
    request: {mode: exec, command: env}
    expect: {result: {stdout: {$contains: WORKSPACE=, $lacks: [LC_CTYPE=, LC_ALL=, LANG=]}}}
  - id: utf-8-in-the-c-locale
    title: Input and output are UTF-8 in the C locale too
    spec: cli#environment
    flags: --workspace <workspace>
    env: {LC_ALL: C}
    message: Grüße 世界
    expect: {result: {finalText: "r:Grüße 世界"}, stderr: {$contains: Grüße 世界}}
  - id: workflow-variables
    title: workflow takes its workspace and home from the environment too, and tidies its paths
    command: workflow --script-file flow.js --state-root ./state/
    env: {WORKSPACE: first/, AGENT_COMPOSE_WORKSPACE: <root>/second, STATE_ROOT: <root>/second}
    script: await agent("a"); return cwd
    expect: {result: {result: <root>/first}, calls: [{cwd: <root>/first, folders: {$unordered: [<state>, <home>, <runtime>]}}]}
    then:
      - env: {WORKSPACE: ""}
        expect: {result: {result: <root>/second}}
  - id: exec-variables-do-not-apply
    title: The variables of exec's roots do not move the runtime root of a prompt
    flags: --workspace <workspace> --home ""
    env: {RUNTIME_ROOT: <root>/first, STATE_ROOT: <root>/second}
    expect: {calls: [{folders: {$unordered: [<state>, <home>, <runtime>]}}]}
