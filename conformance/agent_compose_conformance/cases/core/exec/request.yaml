defaults:
  spec: exec#the-request
  command: exec --request-file job/request.json --workspace <workspace>
  request: {mode: exec}
cases:
  - id: no-shell
    title: In exec mode the arguments reach the command untouched
    request: {command: printf, args: ["%s|", two words, $HOME, "*", ""]}
    expect: {result: {stdout: "two words|$HOME|*||"}}
  - id: shell
    title: In shell mode the script runs in a bash login shell
    requires: [bash]
    request: {mode: shell, script: "shopt -q login_shell && echo $((6 * 7)) | cat"}
    expect: {result: {stdout: {$endsWith: "42\n"}, success: true}}
  - id: not-an-object
    title: The request is an object
    files: {job/request.json: "[]"}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: command request must be an object}}
  - id: bad-mode
    title: The mode is exec or shell
    request: {mode: run, command: "true"}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: command request mode must be exec or shell}}
  - id: no-command
    title: exec mode needs a command
    request: {script: "true"}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: command is required}}
  - id: no-script
    title: shell mode needs a script
    request: {mode: shell, command: "true"}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: script is required}}
  - id: args-not-a-list
    title: args is an array
    request: {command: echo, args: hello}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: command args must be an array}}
  - id: env-not-an-object
    title: env is an object
    request: {command: "true", env: [A=1]}
    expect: {exitCode: 1, stdout: "", stderr: {$contains: command env must be an object}}
  - id: cwd-wins
    title: The request's cwd wins over --workspace, and is the child's WORKSPACE
    spec: exec#defaults-and-environment
    files: {inner: {folder: true}}
    request: {command: sh, args: [-c, "pwd; echo $WORKSPACE"], cwd: <root>/inner}
    expect: {result: {stdout: "<root>/inner\n<root>/inner\n"}}
  - id: cwd-from-the-option
    title: An empty cwd falls to --workspace, which wins over the environment
    spec: exec#defaults-and-environment
    env: {WORKSPACE: <home>}
    request: {command: pwd, cwd: ""}
    expect: {result: {stdout: "<workspace>\n"}}
  - id: roots-from-the-environment
    title: Without options the plain variables win over the prefixed ones
    spec: exec#defaults-and-environment
    command: exec --request-file job/request.json
    env: {WORKSPACE: <workspace>, STATE_ROOT: <state>, RUNTIME_ROOT: <root>/rt,
          AGENT_COMPOSE_WORKSPACE: <home>, AGENT_COMPOSE_STATE_ROOT: <home>, AGENT_COMPOSE_RUNTIME_ROOT: <home>}
    request: &roots {command: printenv, args: [WORKSPACE, STATE_ROOT, RUNTIME_ROOT]}
    expect: {result: {stdout: "<workspace>\n<state>\n<root>/rt\n"}}
  - id: roots-from-prefixed-variables
    title: The prefixed variables come next
    spec: exec#defaults-and-environment
    command: exec --request-file job/request.json
    env: {AGENT_COMPOSE_WORKSPACE: <workspace>, AGENT_COMPOSE_STATE_ROOT: <state>, AGENT_COMPOSE_RUNTIME_ROOT: <root>/rt}
    request: *roots
    expect: {result: {stdout: "<workspace>\n<state>\n<root>/rt\n"}}
  - id: built-in-roots
    title: The last default is /data/state, with the runtime root beside it
    spec: exec#defaults-and-environment
    request: *roots
    expect: {result: {stdout: "<workspace>\n/data/state\n/data/runtime\n"}}
  - id: roots-from-the-request
    title: The request's roots win over the options
    spec: exec#defaults-and-environment
    flags: --state-root <state>
    request: {<<: *roots, stateRoot: <root>/s, runtimeRoot: <root>/rt}
    expect: {result: {stdout: "<workspace>\n<root>/s\n<root>/rt\n"}}
  - id: env-comes-last
    title: The request's env wins over inherited variables and the roots
    spec: exec#defaults-and-environment
    env: {KEPT: inherited, REPLACED: inherited}
    request: {command: printenv, args: [KEPT, REPLACED, WORKSPACE], env: {REPLACED: "own é", WORKSPACE: own}}
    expect: {result: {stdout: "inherited\nown é\nown\n"}}
  - id: home-is-only-recorded
    title: home is recorded, and the child's HOME is inherited
    spec: exec#defaults-and-environment
    flags: --home <root>/other
    request: {command: printenv, args: [HOME]}
    expect: {result: {stdout: "<home>\n"}, files: {job/command-request.json: {json: {home: <root>/other}}}}
  - id: options-win-over-variables
    title: Each option wins over its variables, and the runtime root follows the state root that won
    spec: exec#defaults-and-environment
    flags: --state-root <root>/s/t --home <root>/h
    env: {WORKSPACE: <root>/w1, STATE_ROOT: <root>/s1/t, AGENT_COMPOSE_STATE_ROOT: <root>/s2/t, RUNTIME_ROOT: ""}
    request: {<<: *roots, stateRoot: "", home: "", runtimeRoot: ""}
    expect:
      result: {stdout: "<workspace>\n<root>/s/t\n<root>/s/runtime\n"}
      files: {job/command-request.json: {json: {home: <root>/h, artifactDir: <root>/job}}}
  - id: request-wins-over-variables
    title: The request's runtime root wins over the variables, and the home defaults to HOME
    spec: exec#defaults-and-environment
    env: {RUNTIME_ROOT: <root>/r1, AGENT_COMPOSE_RUNTIME_ROOT: <root>/r2, STATE_ROOT: "", AGENT_COMPOSE_STATE_ROOT: <root>/s2}
    request: {<<: *roots, runtimeRoot: <root>/rt}
    expect: {result: {stdout: "<workspace>\n<root>/s2\n<root>/rt\n"}, files: {job/command-request.json: {json: {home: <home>}}}}
  - id: no-home
    title: Without HOME the recorded home is /root
    spec: exec#defaults-and-environment
    env: {HOME: null}
    request: {command: "true"}
    expect: {files: {job/command-request.json: {json: {home: /root}}}}
  - id: env-wins-over-every-root
    title: In shell mode too the command gets the cwd, the inherited variables and the request's env
    spec: exec#defaults-and-environment
    requires: [bash]
    env: {KEPT: inherited}
    request: {mode: shell, script: 'echo "$PWD $KEPT $STATE_ROOT $RUNTIME_ROOT ${BASH_VERSION:+bash}"; exit 5', env: {STATE_ROOT: s, RUNTIME_ROOT: r}}
    expect: {result: {stdout: {$endsWith: "<workspace> inherited s r bash\n"}, exitCode: 5}}
  - id: other-bad-requests
    title: null, a missing mode, an empty command or script, and text for env are refused too, and nothing is stored
    files: {job/request.json: "null"}
    expect: &refused {exitCode: 1, stdout: "", stderr: {$contains: command request must be an object}, files: {job: {entries: [request.json]}}}
    then:
      - {request: {command: "true"}, expect: {<<: *refused, stderr: {$contains: command request mode must be exec or shell}}}
      - {request: {mode: exec, command: ""}, expect: {<<: *refused, stderr: {$contains: command is required}}}
      - {request: {mode: shell, script: ""}, expect: {<<: *refused, stderr: {$contains: script is required}}}
      - {request: {mode: exec, command: "true", env: A=1}, expect: {<<: *refused, stderr: {$contains: command env must be an object}}}
