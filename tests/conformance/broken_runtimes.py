"""A wrapper that plants one model-written fault in a sound runtime: `broken_runtimes.py FAULT on|off COMMAND...`.

A fault alters only what goes into the runtime or comes out of it, and knows only the contract, so it outlives any
change to the runtime's source. It names the case that must catch it, and the place. `off` wraps the runtime in the same
way and alters nothing.
"""

import hashlib
import json
import os
import re
import signal
import subprocess
import sys
import uuid
from collections import namedtuple
from contextlib import contextmanager
from functools import partial
from pathlib import Path

Fault = namedtuple("Fault", "wrap alter case at")
FAULTS = {}
COMMAND = sys.argv[3:]


def before(alter=lambda: None):
    """The fault alters the arguments, environment or files. The runtime then takes over this process."""
    alter()
    os.execv(COMMAND[0], COMMAND)


def around(alter=lambda run: run()):
    """The fault is given a function that runs the runtime, and returns that run with its output altered."""
    done = alter(partial(subprocess.run, COMMAND, capture_output=True, encoding="utf-8"))
    sys.stderr.buffer.write(done.stderr.encode())
    sys.stdout.buffer.write(done.stdout.encode())
    sys.exit(done.returncode)


def signals(alter=lambda number: number):
    """The fault says which signal the runtime gets for the one that was sent."""
    runtime = subprocess.Popen(COMMAND)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda sent, _: runtime.send_signal(alter(sent)))
    sys.exit(runtime.wait())


def fault(wrap, case, at):
    def register(alter):
        FAULTS[alter.__name__] = Fault(wrap, alter, case, at)

    return register


def path_of(flag):
    return Path(COMMAND[COMMAND.index(flag) + 1])


def in_state(path):
    return path_of("--state-root") / path


def compact(value, ensure_ascii=False):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=ensure_ascii)


def sha256(text):
    return "sha256:" + hashlib.sha256(text.encode()).hexdigest()


def edit(path, change):
    path.write_bytes(change(path.read_bytes().decode()).encode())


@contextmanager
def editing_json(path):
    document = json.loads(path.read_bytes())
    yield document
    path.write_text(json.dumps(document))


@contextmanager
def editing_result(done, ensure_ascii=False):
    marker, brace, rest = done.stdout.partition("{")
    result = json.loads(brace + rest)
    yield result
    done.stdout = f"{marker}{compact(result, ensure_ascii)}\n"


def replace_agent(body):
    """The script's `agent()` calls go to a function `faulty` with this body."""
    function = f"\nfunction faulty(...call) {{ {body} }}"
    edit(path_of("--script-file"), lambda script: script.replace("agent(", "faulty(") + function)


def rehash(done, schema, change):
    """Hash the first agent's inputs again, once `change` has spoilt them."""
    with editing_result(done) as result:
        agent = result["agents"][0]
        inputs = dict.fromkeys(["agentType", "effort", "isolation", "model", "phase"], "")
        inputs |= {name: agent[name] for name in ("invocationKey", "label", "provider")}
        inputs |= {"prompt": agent["promptPreview"], "schema": schema}
        inputs["scriptHash"] = sha256(path_of("--script-file").read_text("utf-8"))
        inputs = dict(sorted(inputs.items()))
        assert sha256(compact(inputs)) == agent["inputHash"], "the hash must differ by the fault alone"
        change(inputs)
        agent["inputHash"] = sha256(compact(inputs))
    return done


@fault(around, "core/prompt/transcript/messages-join", "stdout:1: $")
def dropped_field(run):
    with editing_result(done := run()) as result:
        del result["stderr"]
    return done


@fault(around, "core/prompt/transcript/messages-join", "stdout:2: $")
def second_result_line(run):
    done = run()
    done.stdout *= 2
    return done


@fault(around, "core/prompt/result/raw-utf-8", "$.stdout")
def escaped_output(run):
    with editing_result(done := run(), ensure_ascii=True):
        return done


@fault(before, "core/prompt/result/message-is-untouched", "$.calls[0].prompt")
def trimmed_message():
    edit(path_of("--message-file"), str.strip)


@fault(around, "core/cli/usage/unknown-option", "$.exitCode")
def wrong_exit_code(run):
    done = run()
    done.returncode *= 2
    return done


@fault(before, "core/context/system/identity", "$.calls[0].system")
def missing_system_prompt():
    in_state("agents/system-prompts/system-prompt.txt").unlink()


@fault(before, "core/context/system/catalog-alone", "$.calls[0].system")
def trimmed_catalog():
    edit(path_of("--state-root").parent / "runtime/mpi/catalog.md", str.strip)


@fault(before, "core/context/mcp/claude", "$.calls[0].servers.web")
def remote_servers_skipped():
    with editing_json(in_state("agents/mcp/config.json")) as config:
        config["mcp_servers"] = {name: s for name, s in config["mcp_servers"].items() if s["type"] == "local"}


@fault(before, "core/prompt/threads/old-field-name", "$.calls[0].thread")
def old_state_not_read():
    with editing_json(in_state("agents/providers/claude.json")) as stored:
        del stored["sessionId"]


@fault(before, "core/prompt/threads/context-changed", "$.calls[0].thread (run 2)")
def fingerprint_not_compared():
    """The stored fingerprint is made to fit the new context."""
    if (path := in_state("agents/providers/codex.json")).exists():
        identity = in_state("agents/system-prompts/system-prompt.txt").read_text("utf-8")
        with editing_json(path) as stored:
            stored["systemContextHash"] = sha256(f"## Agent Identity\n\n{identity}").removeprefix("sha256:")


@fault(around, "hardened/providers/outcomes/claude-api-error", "$.exitCode")
def api_error_as_an_answer(run):
    done = run()
    result = {"provider": "claude", "threadId": "", "stopReason": "completed", "finalText": done.stderr}
    result |= {"finalTextSource": "provider_message", "transcript": done.stderr, "stderr": ""}
    done.returncode, done.stdout = 0, f"__AGENT_RESULT__{compact(result)}\n"
    return done


@fault(signals, "hardened/signals/stopping/sighup", "$.exitCode")
def sighup_not_handled(number):
    return signal.SIGKILL if number == signal.SIGHUP else number


@fault(before, "core/signals/prompt/ready-file", '$.files["run/deep/ready"]')
def ready_file_left():
    """The wrapper writes the file, and the runtime never hears of it."""
    path = Path(os.environ.pop("AGENT_COMPOSE_INTERNAL_EXECUTION_READY_FILE"))
    path.parent.mkdir(parents=True)
    path.touch(0o600)
    path.write_text(str(os.getpid()))


@fault(around, "core/keys/hashes/plain-call", "$.result.agents[0].inputHash")
def wrong_input_hash(run):
    return rehash(run(), None, lambda inputs: inputs.pop("label"))


@fault(around, "core/keys/hashes/schema-from-the-script", "$.result.agents[0].inputHash")
def sorted_schema_hash(run):
    literal = re.search(r"schema: (\{.*?\})", path_of("--script-file").read_text("utf-8"))[1]
    schema = json.loads(re.sub(r"(\w+):", r'"\1":', literal))
    return rehash(run(), schema, lambda inputs: inputs.update(schema=dict(sorted(schema.items()))))


@fault(before, "core/workflow/agents/concurrency-is-truncated", "$.peakAgents")
def concurrency_ignored():
    COMMAND.extend(["--concurrency", "16"])


@fault(around, "core/workflow/agents/concurrency-is-at-most-sixteen", "$.peakAgents")
def no_upper_clamp(run):
    """No input lifts the limit, so the events are put in the order that a runtime without one gives."""
    done = run()
    lines = done.stderr.splitlines(keepends=True)
    first_end = next(index for index, line in enumerate(lines) if '"type":"agent_end"' in line)
    lines[first_end:] = sorted(lines[first_end:], key=lambda line: '"type":"agent_start"' not in line)
    done.stderr = "".join(lines)
    return done


@fault(before, "core/workflow/agents/first-come-first-served", "$.calls[1].prompt")
def last_come_first_served():
    replace_agent("""
        const waiting = (faulty.waiting ??= [])
        const answer = new Promise(resolve => waiting.push(async () => resolve(await agent(...call))))
        faulty.serving ??= (async () => { while (waiting.length) await waiting.pop()() })()
        return answer""")


@fault(before, "core/workflow/globals/budget-cost", "$.result.result[1]")
def cost_in_code_points():
    edit(path_of("--script-file"), lambda script: script.replace("budget.spent()", "faulty.spent"))
    replace_agent("""
        return agent(...call).then(answer => {
            faulty.spent = (faulty.spent ?? 0) + Math.ceil([...JSON.stringify(answer)].length / 4)
            return answer
        })""")


@fault(before, "hardened/workflow/endings/budget-at-the-turn", "$.calls")
def budget_checked_once():
    """The budget is checked at the call, and not when the agent's turn comes."""
    total = COMMAND[COMMAND.index("--token-budget") + 1]
    COMMAND.extend(["--token-budget", "1000000"])
    replace_agent(f"if (budget.spent() >= {total}) throw new Error('spent'); return agent(...call)")


@fault(before, "core/workflow/output/completed", "$.result.runId")
def run_id_in_another_form():
    COMMAND.extend(["--run-id", f"run_{uuid.uuid4().hex}"])


@fault(around, "core/storage/run/file-format", '$.files["state/workflows/runs/r1/run.json"].mode')
def readable_records(run):
    done = run()
    for path in in_state("workflows/runs").rglob("*.json"):
        path.chmod(0o644)
    return done


@fault(before, "core/resume/hits/changed-args", "$.calls (run 2)")
def stale_answer_reused():
    """Every run is given the first run's args, so its calls look unchanged."""
    first_args = Path("first-args.json")
    if not first_args.exists():
        first_args.write_bytes(path_of("--args-file").read_bytes())
    COMMAND.extend(["--args-file", str(first_args)])


@fault(before, "core/worktrees/isolation/resume-head-moved", "$.calls (run 2)")
def changed_worktree_reused():
    """The commit that was made since the first run is hidden."""
    for worktree in in_state("workflows/worktrees").glob("*/a1"):
        subprocess.run(["git", "reset", "--soft", "HEAD^"], cwd=worktree, check=True)


@fault(before, "core/script/checks/math-random", "$.result.error.message")
def chance_allowed():
    """An alias gets past the check of the script's text."""
    edit(path_of("--script-file"), lambda script: script.replace("Math.random()", "[Math][0].random()"))


@fault(around, "core/keys/paths/counter", "$.result.agents[0].invocationKey")
def keys_count_from_one(run):
    done = run()
    done.stdout = re.sub(r"(?<=/agent:)\d+", lambda ordinal: str(int(ordinal[0]) + 1), done.stdout)
    return done


@fault(around, "core/exec/run/no-newline-before-the-marker", "$.stdout")
def newline_before_the_marker(run):
    done = run()
    done.stdout = done.stdout.replace("__COMMAND_RESULT__", "\n__COMMAND_RESULT__")
    return done


@fault(before, "core/exec/run/capped", "$.result.stdout")
def cap_ignored():
    with editing_json(path_of("--request-file")) as request:
        del request["maxOutputBytes"]


@fault(around, "core/exec/run/old-artifacts-are-replaced", '$.files["job/stdout.txt"].text')
def artifacts_appended(run):
    artifact = path_of("--request-file").with_name("stdout.txt")
    earlier = artifact.read_text("utf-8")
    done = run()
    edit(artifact, lambda text: earlier + text)
    return done


@fault(around, "core/stream/conversation/eof", "stdout:1: $.seq")
def frames_count_from_one(run):
    done = run()
    frames = map(json.loads, done.stdout.splitlines())
    done.stdout = "".join(compact(frame | {"seq": frame["seq"] + 1}) + "\n" for frame in frames)
    return done


@fault(around, "core/stream/frames/version", "$.frames")
def any_frame_version(run):
    return run(input="".join(compact(json.loads(line) | {"v": 1}) + "\n" for line in sys.stdin))


if __name__ == "__main__":
    chosen = FAULTS[sys.argv[1]]
    if sys.argv[2] == "on":
        chosen.wrap(chosen.alter)
    else:
        chosen.wrap()
