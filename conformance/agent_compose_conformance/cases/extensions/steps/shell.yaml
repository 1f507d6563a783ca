defaults:
  spec: extensions#commands-in-a-script
  requires: [bash]
  command: workflow --script-file flow.js <roots> --run-id r1
cases:
  - id: result
    title: A string runs in a shell and an array in none, and any exit code is a result
    script: return [await shell("pwd; echo bad >&2; exit 3"), await shell(["printf", "%s", "$HOME *"]), budget.spent()]
    expect: {result: {result: [{exitCode: 3, stdout: "<workspace>\n", stderr: "bad\n"}, {exitCode: 0, stdout: $HOME *}, 0]}}
  - id: rejected
    title: A command that cannot start, or passes its timeout, is rejected
    script: 'return Promise.all([shell(["no-such-program"]), shell("sleep 600", { timeoutMs: 200 })].map(call => call.catch(() => "rejected")))'
    expect: {result: {result: [rejected, rejected]}}
  - id: stored-and-reused
    title: A command has a record and a counter of its own, and a resume does not repeat it
    script: await shell("echo ran >> count"); return agent("a")
    expect:
      eventTypes: [workflow_start, agent_start, agent_end, agent_start, agent_end, workflow_complete]
      result: {agents: [{provider: shell, invocationKey: "root/shell:0", result: {exitCode: 0}}, {invocationKey: "root/agent:0"}]}
    then:
      - flags: --run-id r2 --resume-run-id r1
        expect: {result: {agents: [{status: cached}, {status: cached}]}, files: {workspace/count: {text: "ran\n"}}}
