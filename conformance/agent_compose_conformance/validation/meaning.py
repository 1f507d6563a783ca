"""What no schema can say about one message: fields that contradict each other, and values that cannot be."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import pairwise
from typing import Any

from agent_compose_conformance.matching import JsonPath
from agent_compose_conformance.schemas import schemas, types
from agent_compose_conformance.schemas.parts import parts
from agent_compose_conformance.schemas.violations import fits

Fields = dict[str, Any]
Problems = Iterator[tuple[JsonPath, str]]
Rule = Callable[[Any], Problems]

UNFINISHED = ("queued", "running")
SUCCEEDED = ("done", "cached")
_TOKEN_COUNTS = ("inputTokens", "outputTokens", "cachedInputTokens")
_PREVIEW_UNITS = 200
_LARGEST_EXACT_INTEGER = 2**53

#: By the name of the type that they judge, wherever it occurs.
RULES: defaultdict[str, list[Rule]] = defaultdict(list)
HARDENED_RULES: defaultdict[str, list[Rule]] = defaultdict(list)


def contradictions(name: str, message: Any, *, hardened: bool = False) -> list[tuple[JsonPath, str]]:
    """`message` is valid under the schema `name`."""
    found = []
    is_output = name.startswith(("results/", "events/", "storage/", "stream/output"))
    for path, value, schema in parts(types()[schemas()[name]["title"]], message):
        title = schema.get("title", "")
        rules = [*RULES.get(title, ()), *(HARDENED_RULES.get(title, ()) if hardened else ())]
        # `inputSeq` repeats what the host sent.
        if is_output and schema.get("type") == "integer" and path[-1] != "inputSeq":
            rules.append(_integer)
        found += [((*path, *inner), problem) for check in rules for inner, problem in check(value)]
    return list(dict.fromkeys(found))


def rule(*type_names: str, hardened: bool = False) -> Callable[[Rule], Rule]:
    def register(check: Rule) -> Rule:
        for name in type_names:
            (HARDENED_RULES if hardened else RULES)[name].append(check)
        return check

    return register


def _absent(fields: Fields, names: tuple[str, ...], reason: str) -> Problems:
    yield from (((name,), f"must be absent, {reason}") for name in names if name in fields)


def _present_only_if(fields: Fields, name: str, condition: bool, reason: str) -> Problems:
    if (name in fields) != condition:
        yield (name,), f"must be {'present' if condition else 'absent'}, {reason}"


def _at_most(fields: Fields, part: str, whole: str) -> Problems:
    if part in fields and whole in fields and fields[part] > fields[whole]:
        yield (part,), f"is more than {whole}"


def _distinct(fields: Fields, name: str, key: str | None, problem: str) -> Problems:
    seen = set()
    for index, item in enumerate(fields[name]):
        if (value := item[key] if key else item) in seen:
            yield (name, index, key) if key else (name, index), problem
        seen.add(value)


def _integer(value: float) -> Problems:
    if isinstance(value, float):
        yield (), "must be written as an integer"
    elif abs(value) > _LARGEST_EXACT_INTEGER:
        yield (), "is too large for a JavaScript reader"


@rule("Timestamp")
def _calendar_date(text: str) -> Problems:
    try:
        datetime.fromisoformat(text)
    except ValueError:
        yield (), "is not a date of the calendar"


@rule("Usage")
def _usage(usage: Fields) -> Problems:
    yield from _at_most(usage, "cachedInputTokens", "inputTokens")


@rule("UsageEvent")
def _usage_event(event: Fields) -> Problems:
    yield from _at_most(event, "reasoningTokens", "outputTokens")


@rule("Retry")
def _retry(event: Fields) -> Problems:
    yield from _at_most(event, "attempt", "maxAttempts")


@rule("ToolCall")
def _tool_call(event: Fields) -> Problems:
    if event["status"] in ("pending", "in_progress"):
        yield from _absent(event, ("exitCode",), "since the call has not ended")


@rule("ToolResult")
def _tool_result(event: Fields) -> Problems:
    if event["ok"]:
        yield from _absent(event, ("error",), "since the tool succeeded")


@rule("AgentResult", "TurnCompletedFrame")
def _final_text(result: Fields) -> Problems:
    source, text = result["finalTextSource"], result["finalText"]
    if source == "none" and text:
        yield ("finalText",), "must be empty, given its source"
    elif source == "provider_message" and not text:
        yield ("finalText",), "must not be empty, given its source"
    # A frame's transcript spans all turns.
    elif source == "transcript_fallback" and "seq" not in result and text.strip() != result["transcript"].strip():
        yield ("finalText",), "must be the transcript, given its source"


@rule("CommandResult")
def _command_result(result: Fields) -> Problems:
    if result["success"] != (result["exitCode"] == 0 and not result["cancelled"]):
        yield ("success",), "must mean exit code 0 and not cancelled"
    if result["outputTruncated"]:
        return
    if result["stdoutTruncated"] or result["stderrTruncated"]:
        yield ("outputTruncated",), "must be true, since one of its streams was cut"
    elif bool(result["output"]) != bool(result["stdout"] or result["stderr"]):
        yield ("output",), "must be empty exactly when stdout and stderr are"


@rule("ErrorFrame")
def _error_frame(frame: Fields) -> Problems:
    if frame["code"] == "unsupported_provider" and "provider" not in frame:
        yield ("provider",), "must be present, given the code"
    if frame["code"] == "prompt_failed":
        yield from _absent(frame, ("inputSeq",), "since prompt reads no frames")


@rule("RunBase", "NestedRunBase", "RecordBase")
def _times(fields: Fields) -> Problems:
    if "completedAt" in fields and fields["completedAt"] < fields.get("startedAt", ""):
        yield ("completedAt",), "is before startedAt"


@rule("RecordBase")
def _record(record: Fields) -> Problems:
    if record["agentId"] != f"a{record['index']:.0f}":
        yield ("index",), f"is not the number in {record['agentId']}"
    if len(record["promptPreview"].encode("utf-16-le", "surrogatepass")) > 2 * _PREVIEW_UNITS:
        yield ("promptPreview",), f"is longer than {_PREVIEW_UNITS} UTF-16 units"
    if not record["isolation"] and "worktree" not in record:
        in_a_worktree = ("worktreePath", "gitStatus", "worktreeHead", "worktreeBase")
        yield from (((name,), "must be empty without a worktree") for name in in_a_worktree if record.get(name))
        yield from _result_of_success(record)
    if record["status"] in ("queued", "cached"):
        yield from _absent(record, ("startedAt", "attempts", "usage"), "since the agent has not run")
    elif record["status"] in ("running", "done") and "startedAt" not in record:
        yield ("startedAt",), "must be present, since the agent has started"
    if record["status"] == "cached" and record["durationMs"]:
        yield ("durationMs",), "must be 0 for a cached agent"


@rule("RecordBase")
def _step(record: Fields) -> Problems:
    if "worktree" not in record:
        yield from _absent(record, ("worktreePlace", "worktreeState"), "since the step names no worktree")
    if "thread" not in record:
        yield from _absent(record, ("threadPlace", "threadFolder"), "since the step names no thread")
    if record["status"] != "cached":
        yield from _absent(record, ("generation", "stale"), "since the step is not cached")
    if record["provider"] != "acp":
        yield from _absent(record, ("acpCommand",), "since the provider is not acp")
    if record["provider"] == "shell":
        yield from _absent(record, ("usage", "thread"), "since a command calls no model")
        if "result" in record and not fits("ShellResult", record["result"]):
            yield ("result",), "is not what shell() gives"


@rule("RecordBase", hardened=True)
def _result_of_success(record: Fields) -> Problems:
    """The original leaves the answer in the record of an agent whose worktree it then fails to inspect."""
    if record["status"] not in SUCCEEDED:
        yield from _absent(record, ("result",), "since the agent has not succeeded")


@rule("RunBase", "CompletedWorkflow", "FailedWorkflow")
def _run(run: Fields) -> Problems:
    yield from _distinct(run, "phases", None, "is an earlier phase too")
    if "meta" not in run and (run["status"] == "completed" or run["phases"] or run.get("agents")):
        yield ("meta",), "must be present, since the script has run"


@rule("RunBase", "CompletedWorkflow", "FailedWorkflow", "RunSummary")
def _dry_run(run: Fields) -> Problems:
    if "dryRun" in run:
        yield from _absent(run, ("usage",), "since a dry run calls no model")


@rule("RunBase")
def _script_hash(run: Fields) -> Problems:
    if "meta" in run and not run["scriptHash"]:
        yield ("scriptHash",), "must not be empty, since the script has parsed"


@rule("RunBase")
def _generation(run: Fields) -> Problems:
    if "resumedFrom" not in run:
        yield from _absent(run, ("generation",), "since the run resumes none")


@rule("RunBase", "RunSummary")
def _resumed_from(run: Fields) -> Problems:
    if run.get("resumedFrom") == run["runId"] and run["status"] == "completed":
        yield ("resumedFrom",), "is the run itself"


@rule("CompletedWorkflow", "FailedWorkflow", "RunReport")
def _agents(run: Fields) -> Problems:
    agents = run["agents"]
    if run.get("agentCount", len(agents)) != len(agents):
        yield ("agentCount",), "is not the number of agents"
    for key in ("agentId", "invocationKey"):
        yield from _distinct(run, "agents", key, "is an earlier agent's too")
    for index, (earlier, agent) in enumerate(pairwise(agents), 1):
        if agent["index"] < earlier["index"]:
            yield ("agents", index), "is not in call order"
    spent = [agent["usage"] for agent in agents if "usage" in agent]
    yield from _present_only_if(run, "usage", bool(spent), "given the agents' usage")
    for count in _TOKEN_COUNTS if spent and "usage" in run else ():
        if run["usage"][count] != sum(usage[count] for usage in spent):
            yield ("usage", count), "is not the sum over the agents"


@rule("CompletedWorkflow", "FailedWorkflow", hardened=True)
def _all_agents_ended(result: Fields) -> Problems:
    for index, agent in enumerate(result["agents"]):
        if agent["status"] in UNFINISHED:
            yield ("agents", index, "status"), "is not final"


@rule("AgentCounts")
def _counts(counts: Fields) -> Problems:
    if counts["total"] != sum(counts[status] for status in types()["AgentCounts"]["required"] if status != "total"):
        yield ("total",), "is not the sum of the other counts"


@rule("RunSummary")
def _run_summary(run: Fields) -> Problems:
    yield from _present_only_if(run, "error", run["status"] in ("failed", "aborted"), "given the status")
    if run["status"] == "interrupted" and run["counts"]["running"]:
        yield ("counts", "running"), "must be 0, since the run's process is gone"


@rule("RunList")
def _run_list(listing: Fields) -> Problems:
    yield from _distinct(listing, "runs", "runId", "is an earlier run's too")
    for index, (earlier, run) in enumerate(pairwise(listing["runs"]), 1):
        if run["startedAt"] > earlier["startedAt"]:
            yield ("runs", index), "is newer than the run before it"
    readable = {run["runId"] for run in listing["runs"]}
    for index, run in enumerate(listing["unreadable"]):
        if run["runId"] in readable:
            yield ("unreadable", index, "runId"), "is among the runs that were read"


@rule("RunReport")
def _run_report(report: Fields) -> Problems:
    yield from _present_only_if(report, "result", report["status"] == "completed", "given the status")
    if report["status"] == "running" or "dryRun" in report:
        yield from _absent(report, ("resumeCommand",), "since a running or dry run cannot be resumed")
    statuses = Counter(agent["status"] for agent in report["agents"])
    for status in types()["AgentCounts"]["required"]:
        if report["counts"][status] != (statuses.total() if status == "total" else statuses[status]):
            yield ("counts", status), "is not the number of such agents"
    yield from _distinct(report, "phases", "title", "is an earlier phase's too")
    if sum(phase["counts"]["total"] for phase in report["phases"]) != statuses.total():
        yield ("phases",), "do not add up to the agents"
    known = {agent["agentId"] for agent in report["agents"]}
    for index, worktree in enumerate(report["worktrees"]):
        # An agent that was killed may have left a worktree and no readable record.
        if worktree["agentId"] not in known and report["status"] == "completed":
            yield ("worktrees", index, "agentId"), "is none of the agents"


@rule("AgentReport")
def _agent_report(report: Fields) -> Problems:
    if report["agent"]["status"] != "cached":
        yield from _absent(report, ("reusedFrom",), "since the agent is not cached")


@rule("DoctorReport")
def _doctor_report(report: Fields) -> Problems:
    yield from _distinct(report, "providers", "provider", "is an earlier entry's too")
    agents = report["providers"] + [check for check in report["checks"] if check["subject"] == "ACP agent"]
    has_an_agent = any(entry["verdict"] != "absent" for entry in agents)
    has_an_error = any(entry["verdict"] == "error" for entry in report["providers"] + report["checks"])
    if report["ok"] != (has_an_agent and not has_an_error):
        yield ("ok",), "must mean that a provider's CLI was found and that no verdict is error"


@rule("ProviderCheck")
def _provider_check(check: Fields) -> Problems:
    if check["verdict"] == "absent":
        yield from _absent(check, ("path", "version"), "since the CLI was not found")
    elif "path" in check:
        yield from _absent(check, ("installCommand",), "since the CLI was found")


@rule("ThreadState")
def _thread_state(state: Fields) -> Problems:
    yield from _present_only_if(state, "systemContextHashVersion", "systemContextHash" in state, "like the hash")
    totals = state.get("threadUsage", {"inputTokens": 0, "outputTokens": 0})
    for part, whole in (("threadCacheWriteTokens", "inputTokens"), ("threadReasoningTokens", "outputTokens")):
        if state.get(part, 0) > totals[whole]:
            yield (part,), f"is more than threadUsage's {whole}"


@rule("ManagedServers")
def _managed_servers(servers: Fields) -> Problems:
    yield from _distinct(servers, "added", None, "is an earlier name too")
    for name in servers["replaced"].keys() - set(servers["added"]):
        yield ("replaced", name), "is replaced by none of the added servers"
