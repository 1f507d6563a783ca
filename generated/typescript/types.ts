// Generated from schemas/ by `tox -e generate`. Do not edit.

/**
 * Any message of the contract.
 */
export type Message =
  | AgentEvent
  | WorkflowEvent
  | ExecRequest
  | McpConfig
  | Skill
  | AgentReport
  | AgentResult
  | CommandResult
  | DoctorReport
  | RunList
  | RunReport
  | WorkflowResult
  | AgentActivity
  | AgentRecord
  | ManagedServers
  | NamedWorktreeRecord
  | NestedRun
  | ProviderState
  | Run
  | InputFrame
  | OutputFrame
  | AgentOptions
  | WorkflowMeta
  | ShellOptions
  | ShellResult;
/**
 * What an agent does during a turn, in the same terms for every provider. A provider that cannot report a kind gives none of it.
 */
export type AgentEvent =
  | StepStart
  | StepEnd
  | TextDelta
  | ReasoningDelta
  | ToolCall
  | ToolResult
  | Todo
  | UsageEvent
  | Retry
  | Compaction
  | ErrorEvent;
/**
 * Why the model stopped.
 */
export type StopReason = ("stop" | "tool_use" | "max_tokens" | "cancelled" | "error") | (string & {});
/**
 * What a tool does, as in the Agent Client Protocol.
 */
export type ToolKind =
  ("read" | "edit" | "delete" | "move" | "search" | "execute" | "think" | "fetch" | "other") | (string & {});
/**
 * How far a tool call has got.
 */
export type ToolStatus = "pending" | "in_progress" | "completed" | "failed";
/**
 * Any JSON value.
 */
export type JsonValue =
  | string
  | number
  | boolean
  | null
  | JsonValue[]
  | {
      [k: string]: JsonValue;
    };
/**
 * Why a request is tried again.
 */
export type RetryReason = ("rate_limit" | "overloaded" | "network" | "other") | (string & {});
/**
 * A stderr line of `workflow`, after the marker `__WORKFLOW_EVENT__`; also a line of `events.jsonl`. The set of types is closed: clients reject a run on any other.
 */
export type WorkflowEvent =
  | WorkflowStartEvent
  | PhaseEvent
  | LogEvent
  | AgentStartEvent
  | AgentCachedEvent
  | AgentEndEvent
  | WorkflowCompleteEvent
  | WorkflowErrorEvent;
/**
 * A run id, an agent key or a workflow name. It is safe as a file name.
 */
export type Id = string;
/**
 * `a` and the number of the agent() or shell() call.
 */
export type AgentId = string;
/**
 * Where a call stands in the script. It does not depend on timing.
 */
export type InvocationKey = string;
/**
 * What runs a step: an agent's provider, or `shell` for a shell() call.
 */
export type StepProvider = ("codex" | "claude" | "gemini" | "opencode" | "pi" | "acp" | "shell") | (string & {});
/**
 * The request of `exec`. The runtime stores it as `command-request.json`, with its defaults filled in and unknown fields kept. An empty string counts as absent.
 */
export type ExecRequest = ProgramRequest | ShellRequest;
/**
 * A server that agents get.
 */
export type McpServer = LocalServer | RemoteServer;
/**
 * `workflows/runs/<runId>/agents/<agentId>/record.json` below the state root; also an entry of a workflow result's `agents`.
 */
export type AgentRecord = PendingRecord | SucceededRecord | FailedRecord;
/**
 * `sha256:` and the digest of UTF-8 text, in hex.
 */
export type Hash = string;
/**
 * UTC, with milliseconds.
 */
export type Timestamp = string;
/**
 * Why an agent failed, which decides whether trying again can help.
 */
export type FailureKind = ("transient" | "authentication" | "quota" | "invalid_answer" | "other") | (string & {});
/**
 * A line of `workflows/runs/<runId>/agents/<agentId>/activity.jsonl` below the state root. A long text other than the prompt loses its middle, and has `[... <n> characters were cut here ...]` there.
 */
export type AgentActivity = PromptEntry | EventEntry | RejectedAnswerEntry | CutEntry;
/**
 * A provider's canonical name. Input is trimmed and lower-cased first, and may be an alias.
 */
export type Provider = ("codex" | "claude" | "gemini" | "opencode" | "pi" | "acp") | (string & {});
/**
 * Where `finalText` came from: the provider's answer, the transcript if there was no answer, or nowhere if there was neither.
 */
export type FinalTextSource = "provider_message" | "transcript_fallback" | "none";
/**
 * `absent`: it is optional, and not there. `warning`: the runtime works, but perhaps not as meant. `error`: commands fail because of it.
 */
export type Verdict = "ok" | "absent" | "warning" | "error";
/**
 * What was checked.
 */
export type Subject =
  | (
      | "git"
      | "state root"
      | "workspace"
      | "identity"
      | "MPI catalog"
      | "MCP config"
      | "skill"
      | "resume state"
      | "ACP agent"
    )
  | (string & {});
/**
 * A run's status. One that is stored as `running` is `running` if its process is alive, `interrupted` if that is gone, and `unfinished` if there is no way to tell.
 */
export type RunState = "running" | "interrupted" | "unfinished" | "completed" | "failed" | "aborted";
/**
 * The result line of `workflow`, after the marker `__WORKFLOW_RESULT__`. The exit code is 0 for every status.
 */
export type WorkflowResult = CompletedWorkflow | FailedWorkflow;
/**
 * `workflows/runs/<runId>/nested/<nestedId>.json` below the state root: one workflow() call.
 */
export type NestedRun = RunningNestedRun | CompletedNestedRun | FailedNestedRun;
/**
 * `agents/providers/<provider>.json` below the session root: the conversation that the next turn resumes. Gemini's is `agents/providers/on-request/gemini.json`, because `prompt` resumes it only with `--thread continue`. Each ACP command has its own, `agents/providers/acp/<hash>.json`.
 */
export type ProviderState = ThreadState | LegacyThreadState;
/**
 * `workflows/runs/<runId>/run.json` below the state root.
 */
export type Run = RunningRun | CompletedRun | FailedRun;
/**
 * A line on the stdin of `stream`. A runtime takes a null field as absent.
 */
export type InputFrame = StartFrame | CommandStartFrame | CommandFrame | MessageFrame | TextFrame | CloseFrame;
/**
 * A line on the stdout of `stream`, or of `prompt` when it prints frames.
 */
export type OutputFrame =
  | StartedFrame
  | CommandStartedFrame
  | AgentEventFrame
  | TurnCompletedFrame
  | ChunkFrame
  | MergedChunkFrame
  | EmptyResultFrame
  | AgentResultFrame
  | CommandResultFrame
  | ErrorFrame;
/**
 * An agent event, from `prompt` and when $AGENT_COMPOSE_RUNTIME_EVENTS is `neutral`. Otherwise Codex's own event, or for the others a piece of transcript. In each form, one that carries the agent's text has `kind: "text_delta"` and `text`.
 */
export type FrameEvent = AgentEvent | CodexEvent | TranscriptEvent;
/**
 * Reasoning effort. A model that does not take it runs with a warning.
 */
export type Effort = "low" | "medium" | "high" | "xhigh" | "max";

/**
 * A call of the model begins.
 */
export interface StepStart {
  /**
   * The event's kind.
   */
  kind: "step_start";
  /**
   * The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
   */
  step?: number;
}
/**
 * A call of the model has ended.
 */
export interface StepEnd {
  /**
   * The event's kind.
   */
  kind: "step_end";
  /**
   * The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
   */
  step?: number;
  stopReason?: StopReason;
  /**
   * The provider's own word for the reason.
   */
  rawStopReason?: string;
}
/**
 * The next piece of what the agent says.
 */
export interface TextDelta {
  /**
   * The event's kind.
   */
  kind: "text_delta";
  /**
   * The piece.
   */
  text: string;
  /**
   * The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
   */
  step?: number;
  /**
   * Its block within the model's message.
   */
  blockIndex?: number;
}
/**
 * The next piece of the model's reasoning.
 */
export interface ReasoningDelta {
  /**
   * The event's kind.
   */
  kind: "reasoning_delta";
  /**
   * The piece.
   */
  text: string;
  /**
   * The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
   */
  step?: number;
  /**
   * Its block within the model's message.
   */
  blockIndex?: number;
}
/**
 * The agent uses a tool. One call may be reported again as its status changes, so count calls by `id`.
 */
export interface ToolCall {
  /**
   * The event's kind.
   */
  kind: "tool_call";
  /**
   * Names the call within its turn.
   */
  id: string;
  /**
   * The provider's name for the tool.
   */
  name: string;
  toolKind: ToolKind;
  status: ToolStatus;
  /**
   * The tool's arguments.
   */
  input?: JsonValue;
  /**
   * The command line, if the tool runs one.
   */
  command?: string;
  /**
   * The command's exit code.
   */
  exitCode?: number;
  /**
   * The files that it changes.
   */
  changes?: FileChange[];
  /**
   * The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
   */
  step?: number;
  /**
   * The `id` of the tool call that started the subagent, if a subagent made this call.
   */
  parentToolUseId?: string;
}
/**
 * A file that a tool changes.
 */
export interface FileChange {
  /**
   * The file.
   */
  path: string;
  /**
   * How it changes.
   */
  kind: "add" | "delete" | "update";
}
/**
 * A tool call has ended.
 */
export interface ToolResult {
  /**
   * The event's kind.
   */
  kind: "tool_result";
  /**
   * The `id` of its `tool_call`.
   */
  id: string;
  /**
   * Whether the tool succeeded.
   */
  ok: boolean;
  /**
   * What the tool gave the model.
   */
  output?: string;
  /**
   * Why it failed.
   */
  error?: string;
  /**
   * The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
   */
  step?: number;
  /**
   * The `id` of the tool call that started the subagent, if a subagent made this call.
   */
  parentToolUseId?: string;
}
/**
 * The agent's plan, which replaces any earlier one.
 */
export interface Todo {
  /**
   * The event's kind.
   */
  kind: "todo";
  /**
   * The tasks.
   */
  items: TodoItem[];
}
/**
 * A task in the agent's plan.
 */
export interface TodoItem {
  /**
   * The task.
   */
  text: string;
  /**
   * Whether it is done.
   */
  completed: boolean;
}
/**
 * Tokens that were used. The usage events of a turn never overlap, and add up to its `usage` field.
 */
export interface UsageEvent {
  /**
   * The event's kind.
   */
  kind: "usage";
  /**
   * What it covers: one call of the model, or all of them.
   */
  scope: "step" | "turn" | "run";
  /**
   * Input tokens that were neither read from nor written to a cache. The `usage` field counts those too.
   */
  inputTokens: number;
  /**
   * All output tokens, reasoning included.
   */
  outputTokens: number;
  /**
   * The part of `outputTokens` that was reasoning.
   */
  reasoningTokens?: number;
  /**
   * Input tokens that were read from a cache.
   */
  cachedTokens?: number;
  /**
   * Input tokens that were written to a cache.
   */
  cacheWriteTokens?: number;
  /**
   * The cost in US dollars, where the provider gives one.
   */
  costUsd?: number;
  /**
   * The model that was called.
   */
  model?: string;
  /**
   * The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
   */
  step?: number;
}
/**
 * A request failed, and is tried again.
 */
export interface Retry {
  /**
   * The event's kind.
   */
  kind: "retry";
  reason: RetryReason;
  /**
   * The number of this retry.
   */
  attempt: number;
  /**
   * How many retries are allowed.
   */
  maxAttempts?: number;
  /**
   * What went wrong.
   */
  message?: string;
}
/**
 * The provider shortens the conversation to fit the model's context window.
 */
export interface Compaction {
  /**
   * The event's kind.
   */
  kind: "compaction";
  /**
   * Whether that begins or has ended.
   */
  phase: "start" | "end";
}
/**
 * Something went wrong.
 */
export interface ErrorEvent {
  /**
   * The event's kind.
   */
  kind: "error";
  /**
   * `fatal` ends the turn. After the others it may still succeed.
   */
  severity: "warning" | "error" | "fatal";
  /**
   * What went wrong.
   */
  message: string;
  /**
   * A short name for the cause.
   */
  code?: string;
  /**
   * Whether trying again can help.
   */
  retryable?: boolean;
}
/**
 * The script is about to run. First, unless the run fails before it.
 */
export interface WorkflowStartEvent {
  /**
   * The event's type.
   */
  type: "workflow_start";
  runId: Id;
  meta: WorkflowMeta;
  /**
   * Present in a dry run, whose answers are placeholders.
   */
  dryRun?: true;
}
/**
 * The static literal that a workflow script exports first, as `export const meta`.
 */
export interface WorkflowMeta {
  /**
   * The workflow's name.
   */
  name: string;
  /**
   * What it does.
   */
  description: string;
  /**
   * When to choose it.
   */
  whenToUse?: string;
  /**
   * The phases that it plans.
   */
  phases?: PlannedPhase[];
}
/**
 * A phase announced in `meta`. The runtime drops other keys.
 */
export interface PlannedPhase {
  /**
   * The phase's title.
   */
  title: string;
  /**
   * What happens in it.
   */
  detail?: string;
  /**
   * The model that it is meant for.
   */
  model?: string;
}
/**
 * phase() was called.
 */
export interface PhaseEvent {
  /**
   * The event's type.
   */
  type: "phase";
  runId: Id;
  /**
   * The trimmed title.
   */
  title: string;
}
/**
 * A line was added to the run's logs.
 */
export interface LogEvent {
  /**
   * The event's type.
   */
  type: "log";
  runId: Id;
  /**
   * The line.
   */
  message: string;
  /**
   * Where a branch or an item failed, if that is what the line says.
   */
  location?: ScriptLocation;
}
/**
 * The line of a script at which an error arose.
 */
export interface ScriptLocation {
  /**
   * The script's path, or `<inline workflow>`.
   */
  file: string;
  /**
   * The line's number, from 1.
   */
  line: number;
  /**
   * The line's text, trimmed, and cut at 200 characters.
   */
  source: string;
}
/**
 * An agent left the queue and started.
 */
export interface AgentStartEvent {
  /**
   * The event's type.
   */
  type: "agent_start";
  runId: Id;
  agent: StartedAgent;
}
/**
 * An agent that has started.
 */
export interface StartedAgent {
  agentId: AgentId;
  invocationKey: InvocationKey;
  /**
   * The agent's label.
   */
  label: string;
  /**
   * Its phase, or empty.
   */
  phase: string;
  provider: StepProvider;
  /**
   * Its status.
   */
  status: "running";
}
/**
 * An agent's result came from the resumed run.
 */
export interface AgentCachedEvent {
  /**
   * The event's type.
   */
  type: "agent_cached";
  runId: Id;
  agent: CachedAgent;
}
/**
 * An agent that did not need to run.
 */
export interface CachedAgent {
  agentId: AgentId;
  invocationKey: InvocationKey;
  /**
   * The agent's label.
   */
  label: string;
  /**
   * Its phase, or empty.
   */
  phase: string;
  provider: StepProvider;
  /**
   * Its status.
   */
  status: "cached";
}
/**
 * An agent ended, and its record is on disk.
 */
export interface AgentEndEvent {
  /**
   * The event's type.
   */
  type: "agent_end";
  runId: Id;
  agent: EndedAgent;
}
/**
 * An agent that has ended.
 */
export interface EndedAgent {
  agentId: AgentId;
  invocationKey: InvocationKey;
  /**
   * The agent's label.
   */
  label: string;
  /**
   * Its phase, or empty.
   */
  phase: string;
  provider: StepProvider;
  /**
   * Its status.
   */
  status: "done" | "error" | "skipped";
}
/**
 * The run completed. Last.
 */
export interface WorkflowCompleteEvent {
  /**
   * The event's type.
   */
  type: "workflow_complete";
  runId: Id;
  /**
   * The run's status.
   */
  status: "completed";
  /**
   * Wall time in milliseconds.
   */
  durationMs: number;
}
/**
 * The run failed or was aborted. Last.
 */
export interface WorkflowErrorEvent {
  /**
   * The event's type.
   */
  type: "workflow_error";
  runId: Id;
  /**
   * The run's status.
   */
  status: "failed" | "aborted";
  /**
   * The error's message.
   */
  message: string;
}
/**
 * Run a program, without a shell.
 */
export interface ProgramRequest {
  /**
   * The program's arguments. Values that are not strings are written as JavaScript writes them.
   */
  args?: (string | number | boolean | null)[];
  /**
   * The working folder. Default: the workspace.
   */
  cwd?: string | null;
  /**
   * Added to the runtime's environment, last.
   */
  env?: {
    [k: string]: string | number | boolean | null;
  };
  /**
   * If above 0: SIGTERM to the command after this long and SIGKILL 1 s later, then exit 1 with no result.
   */
  timeoutMs?: number | string | null;
  /**
   * Bytes kept in the result of each of stdout, stderr and output. Default, also for values below 1: 1048576.
   */
  maxOutputBytes?: number | string | null;
  /**
   * Where output, request and result are stored. Default: the request file's folder.
   */
  artifactDir?: string | null;
  /**
   * Only recorded: the command inherits HOME.
   */
  home?: string | null;
  /**
   * Given to the command as STATE_ROOT.
   */
  stateRoot?: string | null;
  /**
   * Given to the command as RUNTIME_ROOT. Default: $RUNTIME_ROOT, else $AGENT_COMPOSE_RUNTIME_ROOT, else `runtime` beside the state root.
   */
  runtimeRoot?: string | null;
  /**
   * The mode.
   */
  mode: "exec";
  /**
   * The program.
   */
  command: string;
}
/**
 * Run a script with `bash -lc`.
 */
export interface ShellRequest {
  /**
   * The program's arguments. Values that are not strings are written as JavaScript writes them.
   */
  args?: (string | number | boolean | null)[];
  /**
   * The working folder. Default: the workspace.
   */
  cwd?: string | null;
  /**
   * Added to the runtime's environment, last.
   */
  env?: {
    [k: string]: string | number | boolean | null;
  };
  /**
   * If above 0: SIGTERM to the command after this long and SIGKILL 1 s later, then exit 1 with no result.
   */
  timeoutMs?: number | string | null;
  /**
   * Bytes kept in the result of each of stdout, stderr and output. Default, also for values below 1: 1048576.
   */
  maxOutputBytes?: number | string | null;
  /**
   * Where output, request and result are stored. Default: the request file's folder.
   */
  artifactDir?: string | null;
  /**
   * Only recorded: the command inherits HOME.
   */
  home?: string | null;
  /**
   * Given to the command as STATE_ROOT.
   */
  stateRoot?: string | null;
  /**
   * Given to the command as RUNTIME_ROOT. Default: $RUNTIME_ROOT, else $AGENT_COMPOSE_RUNTIME_ROOT, else `runtime` beside the state root.
   */
  runtimeRoot?: string | null;
  /**
   * The mode.
   */
  mode: "shell";
  /**
   * The script.
   */
  script: string;
}
/**
 * `agents/mcp/config.json` below the state root: the MCP servers that agents get. A runtime skips servers of an unknown type, and takes null as absent.
 */
export interface McpConfig {
  /**
   * The servers, by name.
   */
  mcp_servers?: {
    [k: string]: McpServer;
  };
}
/**
 * A server that the provider starts.
 */
export interface LocalServer {
  /**
   * The kind of server.
   */
  type: "local";
  /**
   * The program.
   */
  command: string;
  /**
   * Its arguments.
   */
  args?: string[];
  /**
   * Its environment.
   */
  env?: {
    [k: string]: McpValue;
  };
  /**
   * Its working folder.
   */
  cwd?: string;
}
/**
 * An environment variable or header. Blank names are dropped.
 */
export interface McpValue {
  /**
   * The value.
   */
  value?: string;
  /**
   * It must not appear in argv or messages.
   */
  secret?: boolean;
}
/**
 * A server reached over HTTP.
 */
export interface RemoteServer {
  /**
   * The kind of server.
   */
  type: "remote";
  /**
   * How to talk to it.
   */
  transport?: "sse" | "http";
  /**
   * Its address.
   */
  url: string;
  /**
   * Headers for every request.
   */
  headers?: {
    [k: string]: McpValue;
  };
}
/**
 * The front matter of `.agents/skills/<skill>/SKILL.md` below the home folder.
 */
export interface Skill {
  /**
   * The skill's name.
   */
  name: string;
  /**
   * When to use it.
   */
  description: string;
}
/**
 * What `runs show --agent --json` prints.
 */
export interface AgentReport {
  runId: Id;
  agent: AgentRecord;
  reusedFrom?: Origin;
  /**
   * Its prompt, events and rejected answers, in order. Empty if none were stored.
   */
  activity: AgentActivity[];
}
/**
 * An agent that has not ended, or never did.
 */
export interface PendingRecord {
  /**
   * The storage format's version.
   */
  schemaVersion: 1;
  agentId: AgentId;
  invocationKey: InvocationKey;
  /**
   * The number of the call.
   */
  index: number;
  /**
   * Covers the prompt, the options, the key and the script. A resume reuses the result only if it is equal.
   */
  inputHash: Hash;
  /**
   * The agent's label.
   */
  label: string;
  /**
   * Its phase.
   */
  phase: string;
  provider: StepProvider;
  /**
   * The command of an ACP agent, and absent for any other.
   */
  acpCommand?: string;
  /**
   * The model asked for.
   */
  model: string;
  /**
   * The effort asked for.
   */
  effort: "" | "low" | "medium" | "high" | "xhigh" | "max";
  /**
   * True for a read-only agent, and absent for any other.
   */
  readOnly?: boolean;
  /**
   * The agent's type.
   */
  agentType: string;
  /**
   * `worktree` if it ran in a git worktree of its own.
   */
  isolation: "" | "worktree";
  /**
   * The first 200 UTF-16 units of the prompt, or of a shell() call's command. It may end in half a surrogate pair.
   */
  promptPreview: string;
  /**
   * The provider's conversation id.
   */
  providerSessionId: string;
  /**
   * The agent's worktree, if it was kept.
   */
  worktreePath: string;
  /**
   * `git status --short` there, at the agent's end.
   */
  gitStatus: string;
  /**
   * The worktree's HEAD, at the agent's end.
   */
  worktreeHead?: string;
  /**
   * The commit that the worktree started from.
   */
  worktreeBase?: string;
  /**
   * The name of the worktree that it shares with other steps.
   */
  worktree?: string;
  /**
   * Its position among the steps that may write in that worktree: how many had started, itself included.
   */
  worktreePlace?: number;
  /**
   * The commit that holds that worktree's state at its end.
   */
  worktreeState?: string;
  /**
   * The name of the conversation that it is a turn of.
   */
  thread?: string;
  /**
   * The number of that turn.
   */
  threadPlace?: number;
  /**
   * The folder in which that turn ran.
   */
  threadFolder?: string;
  /**
   * For a cached step, the `generation` of the run in which it really ran.
   */
  generation?: number;
  /**
   * True if it was reused although a step that may write has run since, and absent otherwise.
   */
  stale?: boolean;
  /**
   * When it left the queue and started. A cached agent has none.
   */
  startedAt?: Timestamp;
  /**
   * How many times the provider was asked, when more than once.
   */
  attempts?: number;
  /**
   * The sum over all attempts. A cached agent has none.
   */
  usage?: Usage;
  /**
   * The agent's status.
   */
  status: "queued" | "running" | "interrupted";
  error?: never;
  completedAt?: never;
  durationMs?: never;
}
/**
 * What the provider reported for this turn, agent or run alone.
 */
export interface Usage {
  /**
   * All input tokens, cached ones included.
   */
  inputTokens: number;
  /**
   * All output tokens, reasoning included.
   */
  outputTokens: number;
  /**
   * The part of `inputTokens` that was read from the provider's cache.
   */
  cachedInputTokens: number;
  /**
   * The cost in US dollars, where the provider gives one.
   */
  costUsd?: number;
}
/**
 * An agent with a result, which a resume can reuse.
 */
export interface SucceededRecord {
  /**
   * The storage format's version.
   */
  schemaVersion: 1;
  agentId: AgentId;
  invocationKey: InvocationKey;
  /**
   * The number of the call.
   */
  index: number;
  /**
   * Covers the prompt, the options, the key and the script. A resume reuses the result only if it is equal.
   */
  inputHash: Hash;
  /**
   * The agent's label.
   */
  label: string;
  /**
   * Its phase.
   */
  phase: string;
  provider: StepProvider;
  /**
   * The command of an ACP agent, and absent for any other.
   */
  acpCommand?: string;
  /**
   * The model asked for.
   */
  model: string;
  /**
   * The effort asked for.
   */
  effort: "" | "low" | "medium" | "high" | "xhigh" | "max";
  /**
   * True for a read-only agent, and absent for any other.
   */
  readOnly?: boolean;
  /**
   * The agent's type.
   */
  agentType: string;
  /**
   * `worktree` if it ran in a git worktree of its own.
   */
  isolation: "" | "worktree";
  /**
   * The first 200 UTF-16 units of the prompt, or of a shell() call's command. It may end in half a surrogate pair.
   */
  promptPreview: string;
  /**
   * The provider's conversation id.
   */
  providerSessionId: string;
  /**
   * The agent's worktree, if it was kept.
   */
  worktreePath: string;
  /**
   * `git status --short` there, at the agent's end.
   */
  gitStatus: string;
  /**
   * The worktree's HEAD, at the agent's end.
   */
  worktreeHead?: string;
  /**
   * The commit that the worktree started from.
   */
  worktreeBase?: string;
  /**
   * The name of the worktree that it shares with other steps.
   */
  worktree?: string;
  /**
   * Its position among the steps that may write in that worktree: how many had started, itself included.
   */
  worktreePlace?: number;
  /**
   * The commit that holds that worktree's state at its end.
   */
  worktreeState?: string;
  /**
   * The name of the conversation that it is a turn of.
   */
  thread?: string;
  /**
   * The number of that turn.
   */
  threadPlace?: number;
  /**
   * The folder in which that turn ran.
   */
  threadFolder?: string;
  /**
   * For a cached step, the `generation` of the run in which it really ran.
   */
  generation?: number;
  /**
   * True if it was reused although a step that may write has run since, and absent otherwise.
   */
  stale?: boolean;
  /**
   * When it left the queue and started. A cached agent has none.
   */
  startedAt?: Timestamp;
  /**
   * How many times the provider was asked, when more than once.
   */
  attempts?: number;
  /**
   * The sum over all attempts. A cached agent has none.
   */
  usage?: Usage;
  /**
   * The agent's status.
   */
  status: "done" | "cached";
  /**
   * The final text, with a schema its parsed JSON, or what shell() gave. Null is a value.
   */
  result: JsonValue;
  completedAt: Timestamp;
  /**
   * Wall time in milliseconds.
   */
  durationMs: number;
  error?: never;
}
/**
 * An agent that failed, or was skipped because the run ended.
 */
export interface FailedRecord {
  /**
   * The storage format's version.
   */
  schemaVersion: 1;
  agentId: AgentId;
  invocationKey: InvocationKey;
  /**
   * The number of the call.
   */
  index: number;
  /**
   * Covers the prompt, the options, the key and the script. A resume reuses the result only if it is equal.
   */
  inputHash: Hash;
  /**
   * The agent's label.
   */
  label: string;
  /**
   * Its phase.
   */
  phase: string;
  provider: StepProvider;
  /**
   * The command of an ACP agent, and absent for any other.
   */
  acpCommand?: string;
  /**
   * The model asked for.
   */
  model: string;
  /**
   * The effort asked for.
   */
  effort: "" | "low" | "medium" | "high" | "xhigh" | "max";
  /**
   * True for a read-only agent, and absent for any other.
   */
  readOnly?: boolean;
  /**
   * The agent's type.
   */
  agentType: string;
  /**
   * `worktree` if it ran in a git worktree of its own.
   */
  isolation: "" | "worktree";
  /**
   * The first 200 UTF-16 units of the prompt, or of a shell() call's command. It may end in half a surrogate pair.
   */
  promptPreview: string;
  /**
   * The provider's conversation id.
   */
  providerSessionId: string;
  /**
   * The agent's worktree, if it was kept.
   */
  worktreePath: string;
  /**
   * `git status --short` there, at the agent's end.
   */
  gitStatus: string;
  /**
   * The worktree's HEAD, at the agent's end.
   */
  worktreeHead?: string;
  /**
   * The commit that the worktree started from.
   */
  worktreeBase?: string;
  /**
   * The name of the worktree that it shares with other steps.
   */
  worktree?: string;
  /**
   * Its position among the steps that may write in that worktree: how many had started, itself included.
   */
  worktreePlace?: number;
  /**
   * The commit that holds that worktree's state at its end.
   */
  worktreeState?: string;
  /**
   * The name of the conversation that it is a turn of.
   */
  thread?: string;
  /**
   * The number of that turn.
   */
  threadPlace?: number;
  /**
   * The folder in which that turn ran.
   */
  threadFolder?: string;
  /**
   * For a cached step, the `generation` of the run in which it really ran.
   */
  generation?: number;
  /**
   * True if it was reused although a step that may write has run since, and absent otherwise.
   */
  stale?: boolean;
  /**
   * When it left the queue and started. A cached agent has none.
   */
  startedAt?: Timestamp;
  /**
   * How many times the provider was asked, when more than once.
   */
  attempts?: number;
  /**
   * The sum over all attempts. A cached agent has none.
   */
  usage?: Usage;
  /**
   * The agent's status.
   */
  status: "error" | "skipped";
  error: ErrorInfo;
  completedAt: Timestamp;
  /**
   * Wall time in milliseconds.
   */
  durationMs: number;
}
/**
 * A failure. A value that the script threw has only `message`, and `stack` where its line is known.
 */
export interface ErrorInfo {
  /**
   * What went wrong.
   */
  message: string;
  /**
   * The error's class, such as `WorkflowAbortError`.
   */
  name?: string;
  /**
   * Where it happened, as `<script>:<line>`.
   */
  stack?: string;
  kind?: FailureKind;
  location?: ScriptLocation;
}
/**
 * The agent that did the work of a cached one, if its run is still stored. `activity` is that agent's.
 */
export interface Origin {
  runId: Id;
  agentId: AgentId;
}
/**
 * The first line: what the script asked.
 */
export interface PromptEntry {
  /**
   * The entry's type.
   */
  type: "prompt";
  /**
   * The whole prompt.
   */
  text: string;
}
/**
 * What the agent did. Pieces of text that follow each other are joined.
 */
export interface EventEntry {
  /**
   * The entry's type.
   */
  type: "event";
  event: AgentEvent;
}
/**
 * An answer that broke the agent's schema.
 */
export interface RejectedAnswerEntry {
  /**
   * The entry's type.
   */
  type: "rejected_answer";
  /**
   * The answer.
   */
  text: string;
  /**
   * What was wrong. It completes the sentence "the answer ...".
   */
  problem: string;
}
/**
 * The events reached their limit here, and no later ones were stored.
 */
export interface CutEntry {
  /**
   * The entry's type.
   */
  type: "cut";
  /**
   * The limit.
   */
  limitBytes: number;
}
/**
 * The result line of `prompt`, after the marker `__AGENT_RESULT__`.
 */
export interface AgentResult {
  provider: Provider;
  /**
   * The provider's conversation id, or empty.
   */
  threadId: string;
  /**
   * `completed`, `cancelled`, or the provider's own word, such as `end_turn`, `stop` or `length`.
   */
  stopReason: string;
  /**
   * The answer. With a schema, its JSON.
   */
  finalText: string;
  finalTextSource: FinalTextSource;
  /**
   * The turn as a person would read it, as it was written to stderr. CRLF becomes LF, and the end is trimmed.
   */
  transcript: string;
  /**
   * The first 64 KiB of Pi's stderr. Empty for the others.
   */
  stderr: string;
  usage?: Usage;
}
/**
 * The result line of `exec`, after the marker `__COMMAND_RESULT__`; also the content of `command-result.json`.
 */
export interface CommandResult {
  /**
   * The start of stdout, up to `maxOutputBytes`.
   */
  stdout: string;
  /**
   * The start of stderr, up to `maxOutputBytes`.
   */
  stderr: string;
  /**
   * The start of both streams together, in the order of arrival.
   */
  output: string;
  /**
   * The command's code. After a signal it is 1, or 143 if the command was cancelled.
   */
  exitCode: number;
  /**
   * Code 0, and not cancelled.
   */
  success: boolean;
  /**
   * The runtime was asked to stop.
   */
  cancelled: boolean;
  /**
   * `stdout` was cut.
   */
  stdoutTruncated: boolean;
  /**
   * `stderr` was cut.
   */
  stderrTruncated: boolean;
  /**
   * `output` was cut.
   */
  outputTruncated: boolean;
  artifacts: Artifacts;
}
/**
 * Where the whole output, the request and this result are stored.
 */
export interface Artifacts {
  /**
   * Path of `stdout.txt`.
   */
  stdout: string;
  /**
   * Path of `stderr.txt`.
   */
  stderr: string;
  /**
   * Path of `output.txt`.
   */
  output: string;
  /**
   * Path of `command-request.json`.
   */
  request: string;
  /**
   * Path of `command-result.json`.
   */
  result: string;
}
/**
 * What `doctor --json` prints. It holds no secret.
 */
export interface DoctorReport {
  /**
   * No verdict is `error`, and a provider's CLI was found. Otherwise the command exits 1.
   */
  ok: boolean;
  /**
   * One entry for each provider.
   */
  providers: ProviderCheck[];
  /**
   * git, the folders and the host's files.
   */
  checks: Check[];
}
/**
 * A provider's CLI.
 */
export interface ProviderCheck {
  provider: Provider;
  verdict: Verdict;
  /**
   * The program that the runtime would start.
   */
  path?: string;
  /**
   * The version that it reports.
   */
  version?: string;
  /**
   * The version that the runtime is tested with.
   */
  testedVersion: string;
  /**
   * How to install it, if it was not found.
   */
  installCommand?: string;
  /**
   * What is wrong.
   */
  message?: string;
}
/**
 * One thing that the runtime relies on.
 */
export interface Check {
  subject: Subject;
  verdict: Verdict;
  /**
   * Where it is, or is looked for.
   */
  path?: string;
  /**
   * What was found.
   */
  message: string;
}
/**
 * What `runs list --json` prints.
 */
export interface RunList {
  /**
   * The runs, newest first.
   */
  runs: RunSummary[];
  /**
   * The folders whose run could not be read.
   */
  unreadable: UnreadableRun[];
}
/**
 * A run in brief.
 */
export interface RunSummary {
  runId: Id;
  status: RunState;
  meta?: WorkflowMeta;
  /**
   * Present in a dry run, whose answers are placeholders.
   */
  dryRun?: true;
  /**
   * The run that it resumed.
   */
  resumedFrom?: string;
  startedAt: Timestamp;
  /**
   * Wall time in milliseconds: so far if it is running, and up to its last record if it is interrupted or unfinished.
   */
  durationMs: number;
  counts: AgentCounts;
  /**
   * The sum over the agents that have ended. Absent if none reported any.
   */
  usage?: Usage;
  /**
   * Why it failed or was aborted.
   */
  error?: ErrorInfo;
}
/**
 * How many agents have each status.
 */
export interface AgentCounts {
  /**
   * All of them.
   */
  total: number;
  /**
   * Answered.
   */
  done: number;
  /**
   * Reused from an earlier run.
   */
  cached: number;
  /**
   * Failed.
   */
  error: number;
  /**
   * Given up because the run ended.
   */
  skipped: number;
  /**
   * At work.
   */
  running: number;
  /**
   * Waiting their turn. This runtime stores no record of those.
   */
  queued: number;
  /**
   * At work when the run was killed.
   */
  interrupted: number;
}
/**
 * A run that is corrupt, or of another storage version.
 */
export interface UnreadableRun {
  /**
   * Its folder's name.
   */
  runId: string;
  /**
   * What is wrong with it.
   */
  message: string;
}
/**
 * What `runs show --json` prints.
 */
export interface RunReport {
  runId: Id;
  status: RunState;
  meta?: WorkflowMeta;
  /**
   * Present in a dry run, whose answers are placeholders.
   */
  dryRun?: true;
  /**
   * The run that it resumed.
   */
  resumedFrom?: string;
  startedAt: Timestamp;
  /**
   * Wall time in milliseconds: so far if it is running, and up to its last record if it is interrupted or unfinished.
   */
  durationMs: number;
  counts: AgentCounts;
  /**
   * The sum over the agents that have ended. Absent if none reported any.
   */
  usage?: Usage;
  /**
   * Why it failed or was aborted.
   */
  error?: ErrorInfo;
  /**
   * In order of first use.
   */
  phases: PhaseSummary[];
  /**
   * The stored records, in call order. In a run whose process is gone, `running` becomes `interrupted`.
   */
  agents: AgentRecord[];
  /**
   * The worktrees that were kept.
   */
  worktrees: KeptWorktree[];
  /**
   * The log lines.
   */
  logs: string[];
  /**
   * What the script returned, if it completed.
   */
  result?: JsonValue;
  /**
   * The shell command that resumes it. `<script>` and `<args>` stand for files that the run did not name. Absent for a running or dry run.
   */
  resumeCommand?: string;
}
/**
 * The agents of one phase.
 */
export interface PhaseSummary {
  /**
   * Its title. Empty for the agents outside any phase.
   */
  title: string;
  counts: AgentCounts;
  /**
   * From its first agent's start to its last agent's end. Absent if none started.
   */
  durationMs?: number;
  /**
   * The sum over its agents.
   */
  usage?: Usage;
}
/**
 * An agent's worktree as it is now or, if it is gone, as it was recorded.
 */
export interface KeptWorktree {
  agentId: AgentId;
  /**
   * The name of a worktree that steps share. `agentId` is then its last step's.
   */
  name?: string;
  /**
   * Where it is, or was.
   */
  path: string;
  /**
   * Whether it is still there.
   */
  exists: boolean;
  /**
   * Its HEAD, if known.
   */
  head?: string;
  /**
   * Its uncommitted changes, as `git status --short` lists them.
   */
  gitStatus: string;
  /**
   * The commits since its start, newest first. Absent if git cannot tell.
   */
  commits?: Commit[];
}
/**
 * A commit in a worktree.
 */
export interface Commit {
  /**
   * Its full hash.
   */
  id: string;
  /**
   * The first line of its message.
   */
  subject: string;
}
/**
 * The script returned.
 */
export interface CompletedWorkflow {
  runId: Id;
  /**
   * The run's status.
   */
  status: "completed";
  meta: WorkflowMeta;
  /**
   * What the script returned.
   */
  result: JsonValue;
  /**
   * Phase titles, in order of first use.
   */
  phases: string[];
  /**
   * The log lines.
   */
  logs: string[];
  /**
   * Every agent's record, in call order.
   */
  agents: AgentRecord[];
  /**
   * How many agents have a record. A refused call has none.
   */
  agentCount: number;
  /**
   * Wall time in milliseconds.
   */
  durationMs: number;
  /**
   * The sum over the agents that ran. Cached agents cost nothing.
   */
  usage?: Usage;
  /**
   * Present in a dry run, whose answers are placeholders.
   */
  dryRun?: true;
  error?: never;
}
/**
 * The run failed, or was stopped by a signal.
 */
export interface FailedWorkflow {
  runId: Id;
  /**
   * The run's status.
   */
  status: "failed" | "aborted";
  meta?: WorkflowMeta;
  error: ErrorInfo;
  /**
   * Phase titles, in order of first use.
   */
  phases: string[];
  /**
   * The log lines.
   */
  logs: string[];
  /**
   * Every agent's record, in call order.
   */
  agents: AgentRecord[];
  /**
   * Wall time in milliseconds.
   */
  durationMs: number;
  /**
   * The sum over the agents that ran. Cached agents cost nothing.
   */
  usage?: Usage;
  /**
   * Present in a dry run, whose answers are placeholders.
   */
  dryRun?: true;
  result?: never;
}
/**
 * `.<name>.agent-compose`, beside the settings file of Gemini or OpenCode: which MCP servers in that file are the host's. Only this runtime writes it, so that it can remove them again and leave the user's.
 */
export interface ManagedServers {
  /**
   * The names of the host's servers.
   */
  added: string[];
  /**
   * The user's own entries of the same names, which come back when the host drops its servers.
   */
  replaced: {
    [k: string]: JsonValue;
  };
}
/**
 * A file in `workflows/runs/<runId>/worktrees` below the state root: a worktree that the run's steps share.
 */
export interface NamedWorktreeRecord {
  /**
   * The storage format's version.
   */
  schemaVersion: 1;
  /**
   * Its name in the script.
   */
  name: string;
  /**
   * Its folder, which may be one that a resumed run made, and may be gone.
   */
  path: string;
  /**
   * The commits that hold its whole state after each step, oldest first.
   */
  states: string[];
}
/**
 * It has not ended, or never did.
 */
export interface RunningNestedRun {
  /**
   * The storage format's version.
   */
  schemaVersion: 1;
  /**
   * `n` and the number of the call.
   */
  nestedId: string;
  invocationKey: InvocationKey;
  meta: WorkflowMeta;
  argsHash: Hash;
  scriptHash: Hash;
  startedAt: Timestamp;
  /**
   * Its status.
   */
  status: "running";
  result?: never;
  error?: never;
  completedAt?: never;
  durationMs?: never;
}
/**
 * The nested script returned.
 */
export interface CompletedNestedRun {
  /**
   * The storage format's version.
   */
  schemaVersion: 1;
  /**
   * `n` and the number of the call.
   */
  nestedId: string;
  invocationKey: InvocationKey;
  meta: WorkflowMeta;
  argsHash: Hash;
  scriptHash: Hash;
  startedAt: Timestamp;
  /**
   * Its status.
   */
  status: "completed";
  /**
   * What it returned.
   */
  result: JsonValue;
  completedAt: Timestamp;
  /**
   * Wall time in milliseconds.
   */
  durationMs: number;
  error?: never;
}
/**
 * It failed, or the run ended first.
 */
export interface FailedNestedRun {
  /**
   * The storage format's version.
   */
  schemaVersion: 1;
  /**
   * `n` and the number of the call.
   */
  nestedId: string;
  invocationKey: InvocationKey;
  meta: WorkflowMeta;
  argsHash: Hash;
  scriptHash: Hash;
  startedAt: Timestamp;
  /**
   * Its status.
   */
  status: "failed" | "aborted";
  error: ErrorInfo;
  completedAt: Timestamp;
  /**
   * Wall time in milliseconds.
   */
  durationMs: number;
  result?: never;
}
/**
 * What a runtime writes.
 */
export interface ThreadState {
  provider: Provider;
  /**
   * The provider's conversation id.
   */
  threadId: string;
  updatedAt: Timestamp;
  /**
   * Codex only: the bare SHA-256 of the system context. Another context starts a new thread.
   */
  systemContextHash?: string;
  /**
   * Codex only: 1.
   */
  systemContextHashVersion?: number;
  /**
   * Only for a thread that has never completed a turn. The next turn resumes an `unanswered` one, and gives up a `refused` one.
   */
  threadStatus?: "unanswered" | "refused";
  /**
   * The thread's running totals, where the provider reports those in place of a turn's own.
   */
  threadUsage?: Usage;
  /**
   * The part of `threadUsage`'s input that was written to a cache.
   */
  threadCacheWriteTokens?: number;
  /**
   * The part of `threadUsage`'s output that was reasoning.
   */
  threadReasoningTokens?: number;
}
/**
 * What older runtimes wrote. It is only read.
 */
export interface LegacyThreadState {
  /**
   * The provider's conversation id.
   */
  sessionId: string;
}
/**
 * A run that is going on, or was killed.
 */
export interface RunningRun {
  /**
   * The storage format's version.
   */
  schemaVersion: 1;
  runId: Id;
  /**
   * The run named by --resume-run-id.
   */
  resumedFrom?: string;
  /**
   * In a resumed run, how many resumes lie between the first run and this one.
   */
  generation?: number;
  /**
   * The values of --rerun. They also hold for a resume of this run, which may have ended early.
   */
  rerun?: string[];
  /**
   * The commands that exited with another code than 0, and after which the script ended with no further step. A resume runs them again.
   */
  failedGates?: AgentId[];
  meta?: WorkflowMeta;
  /**
   * The hash of the args' JSON, with object keys sorted.
   */
  argsHash: Hash;
  /**
   * The hash of the script's whole source. Empty if the script never parsed.
   */
  scriptHash: string;
  /**
   * Phase titles, in order of first use.
   */
  phases: string[];
  /**
   * The log lines.
   */
  logs: string[];
  /**
   * How many agents have a record. A refused call has none.
   */
  agentCount: number;
  startedAt: Timestamp;
  /**
   * Present in a dry run, whose answers are placeholders.
   */
  dryRun?: true;
  /**
   * The sum over the agents that ran. Cached agents cost nothing.
   */
  usage?: Usage;
  /**
   * The arguments that repeat this run from any folder, without its run ids. A runtime that writes it holds an exclusive `flock` on `events.jsonl` for as long as it lives.
   */
  commandLine?: string[];
  /**
   * The run's status.
   */
  status: "running";
  result?: never;
  error?: never;
  completedAt?: never;
  durationMs?: never;
}
/**
 * The script returned.
 */
export interface CompletedRun {
  /**
   * The storage format's version.
   */
  schemaVersion: 1;
  runId: Id;
  /**
   * The run named by --resume-run-id.
   */
  resumedFrom?: string;
  /**
   * In a resumed run, how many resumes lie between the first run and this one.
   */
  generation?: number;
  /**
   * The values of --rerun. They also hold for a resume of this run, which may have ended early.
   */
  rerun?: string[];
  /**
   * The commands that exited with another code than 0, and after which the script ended with no further step. A resume runs them again.
   */
  failedGates?: AgentId[];
  meta?: WorkflowMeta;
  /**
   * The hash of the args' JSON, with object keys sorted.
   */
  argsHash: Hash;
  /**
   * The hash of the script's whole source. Empty if the script never parsed.
   */
  scriptHash: string;
  /**
   * Phase titles, in order of first use.
   */
  phases: string[];
  /**
   * The log lines.
   */
  logs: string[];
  /**
   * How many agents have a record. A refused call has none.
   */
  agentCount: number;
  startedAt: Timestamp;
  /**
   * Present in a dry run, whose answers are placeholders.
   */
  dryRun?: true;
  /**
   * The sum over the agents that ran. Cached agents cost nothing.
   */
  usage?: Usage;
  /**
   * The arguments that repeat this run from any folder, without its run ids. A runtime that writes it holds an exclusive `flock` on `events.jsonl` for as long as it lives.
   */
  commandLine?: string[];
  /**
   * The run's status.
   */
  status: "completed";
  /**
   * What the script returned.
   */
  result: JsonValue;
  completedAt: Timestamp;
  /**
   * Wall time in milliseconds.
   */
  durationMs: number;
  error?: never;
}
/**
 * The run failed, or was stopped by a signal.
 */
export interface FailedRun {
  /**
   * The storage format's version.
   */
  schemaVersion: 1;
  runId: Id;
  /**
   * The run named by --resume-run-id.
   */
  resumedFrom?: string;
  /**
   * In a resumed run, how many resumes lie between the first run and this one.
   */
  generation?: number;
  /**
   * The values of --rerun. They also hold for a resume of this run, which may have ended early.
   */
  rerun?: string[];
  /**
   * The commands that exited with another code than 0, and after which the script ended with no further step. A resume runs them again.
   */
  failedGates?: AgentId[];
  meta?: WorkflowMeta;
  /**
   * The hash of the args' JSON, with object keys sorted.
   */
  argsHash: Hash;
  /**
   * The hash of the script's whole source. Empty if the script never parsed.
   */
  scriptHash: string;
  /**
   * Phase titles, in order of first use.
   */
  phases: string[];
  /**
   * The log lines.
   */
  logs: string[];
  /**
   * How many agents have a record. A refused call has none.
   */
  agentCount: number;
  startedAt: Timestamp;
  /**
   * Present in a dry run, whose answers are placeholders.
   */
  dryRun?: true;
  /**
   * The sum over the agents that ran. Cached agents cost nothing.
   */
  usage?: Usage;
  /**
   * The arguments that repeat this run from any folder, without its run ids. A runtime that writes it holds an exclusive `flock` on `events.jsonl` for as long as it lives.
   */
  commandLine?: string[];
  /**
   * The run's status.
   */
  status: "failed" | "aborted";
  error: ErrorInfo;
  completedAt: Timestamp;
  /**
   * Wall time in milliseconds.
   */
  durationMs: number;
  result?: never;
}
/**
 * Open a conversation.
 */
export interface StartFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "start";
  /**
   * As --provider.
   */
  provider: string;
  /**
   * Overrides --acp-command.
   */
  acpCommand?: string;
  /**
   * As --state-root.
   */
  stateRoot?: string;
  /**
   * As --workspace.
   */
  workspace?: string;
  /**
   * As --home.
   */
  home?: string;
  /**
   * As --model.
   */
  model?: string;
  /**
   * As --output-schema-file.
   */
  outputSchemaFile?: string;
  /**
   * As --skill.
   */
  skills?: string[];
  /**
   * As an agent's `effort`. Empty is none.
   */
  effort?: string;
}
/**
 * Run a command; the stream ends with its result.
 */
export interface CommandStartFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "start";
  /**
   * Selects command mode.
   */
  mode: "command";
  request: ExecRequest;
  /**
   * Where artifacts go, if the request names no folder. Default: the current one.
   */
  artifactDir?: string;
  /**
   * As --state-root.
   */
  stateRoot?: string;
  /**
   * As --workspace.
   */
  workspace?: string;
  /**
   * As --home.
   */
  home?: string;
}
/**
 * Run a command: a shorter form of the `start` frame with the mode `command`.
 */
export interface CommandFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "command";
  request: ExecRequest;
  /**
   * Where artifacts go, if the request names no folder. Default: the current one.
   */
  artifactDir?: string;
  /**
   * As --state-root.
   */
  stateRoot?: string;
  /**
   * As --workspace.
   */
  workspace?: string;
  /**
   * As --home.
   */
  home?: string;
}
/**
 * Run one turn.
 */
export interface MessageFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "human_message";
  /**
   * The user's message.
   */
  message: string;
}
/**
 * Run one turn, with the message in `text` instead of `message`.
 */
export interface TextFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "human_message";
  /**
   * The user's message.
   */
  text: string;
}
/**
 * End the stream: `cancel` interrupts the turn that is running, `eof` waits for it.
 */
export interface CloseFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "cancel" | "eof";
}
/**
 * The conversation is open.
 */
export interface StartedFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "started";
  provider: Provider;
  /**
   * The thread that it will resume, or empty.
   */
  threadId: string;
}
/**
 * The command is about to run.
 */
export interface CommandStartedFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "started";
  /**
   * The mode.
   */
  mode: "command";
}
/**
 * Progress of a turn.
 */
export interface AgentEventFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "agent_event";
  event: FrameEvent;
}
/**
 * A line of `codex exec --json`, passed on. Codex decides what it holds.
 */
export interface CodexEvent {
  /**
   * Codex's name for it, such as `item.completed`.
   */
  type: string;
  /**
   * The thread, in `thread.started`.
   */
  thread_id?: string;
  /**
   * A message, a command or other work, in `item.started`, `item.updated` and `item.completed`.
   */
  item?: JsonValue;
  /**
   * Codex's token counts, in `turn.completed`.
   */
  usage?: JsonValue;
  /**
   * The failure, in `turn.failed`.
   */
  error?: JsonValue;
  /**
   * What went wrong, in `error`.
   */
  message?: string;
  /**
   * Added by the runtime if the item holds new text of the agent's.
   */
  kind?: "text_delta";
  /**
   * Added with `kind`: the new text.
   */
  text?: string;
}
/**
 * A piece of transcript from Claude, OpenCode or Pi.
 */
export interface TranscriptEvent {
  /**
   * The event's type.
   */
  type: "output";
  provider: Provider;
  /**
   * The piece.
   */
  text: string;
  /**
   * Present if the piece is the agent's own text.
   */
  kind?: "text_delta";
}
/**
 * A turn ended; the next message may come.
 */
export interface TurnCompletedFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "agent_turn_completed";
  provider: Provider;
  /**
   * The provider's conversation id, or empty.
   */
  threadId: string;
  /**
   * The answer. With a schema, its JSON.
   */
  finalText: string;
  finalTextSource: FinalTextSource;
  /**
   * As in the agent result. Absent where Codex's own events are passed on.
   */
  stopReason?: string;
  usage?: Usage;
  /**
   * From `prompt` only: as in the agent result.
   */
  transcript?: string;
  /**
   * From `prompt` only: as in the agent result.
   */
  stderr?: string;
}
/**
 * A piece of the command's output.
 */
export interface ChunkFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "stdout" | "stderr";
  /**
   * The piece.
   */
  text: string;
}
/**
 * The same piece again, for a reader of both streams.
 */
export interface MergedChunkFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "output";
  /**
   * Its stream.
   */
  source: "stdout" | "stderr";
  /**
   * The piece.
   */
  text: string;
}
/**
 * The stream ended before any start.
 */
export interface EmptyResultFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "result";
  /**
   * Why.
   */
  stopReason: "eof" | "cancelled";
  provider?: never;
  finalText?: never;
  exitCode?: never;
}
/**
 * The conversation ended, with `stopReason` `eof` or `cancelled`. The transcript spans all turns, and keeps its line ends.
 */
export interface AgentResultFrame {
  provider: Provider;
  /**
   * The provider's conversation id, or empty.
   */
  threadId: string;
  /**
   * `completed`, `cancelled`, or the provider's own word, such as `end_turn`, `stop` or `length`.
   */
  stopReason: string;
  /**
   * The answer. With a schema, its JSON.
   */
  finalText: string;
  finalTextSource: FinalTextSource;
  /**
   * The turn as a person would read it, as it was written to stderr. CRLF becomes LF, and the end is trimmed.
   */
  transcript: string;
  /**
   * The first 64 KiB of Pi's stderr. Empty for the others.
   */
  stderr: string;
  usage?: Usage;
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "result";
}
/**
 * The command ended.
 */
export interface CommandResultFrame {
  /**
   * The start of stdout, up to `maxOutputBytes`.
   */
  stdout: string;
  /**
   * The start of stderr, up to `maxOutputBytes`.
   */
  stderr: string;
  /**
   * The start of both streams together, in the order of arrival.
   */
  output: string;
  /**
   * The command's code. After a signal it is 1, or 143 if the command was cancelled.
   */
  exitCode: number;
  /**
   * Code 0, and not cancelled.
   */
  success: boolean;
  /**
   * The runtime was asked to stop.
   */
  cancelled: boolean;
  /**
   * `stdout` was cut.
   */
  stdoutTruncated: boolean;
  /**
   * `stderr` was cut.
   */
  stderrTruncated: boolean;
  /**
   * `output` was cut.
   */
  outputTruncated: boolean;
  artifacts: Artifacts;
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "result";
}
/**
 * A frame could not be handled, and the stream goes on. With the code `prompt_failed`, it is the last frame of `prompt`. Either has `kind` if the provider ran.
 */
export interface ErrorFrame {
  /**
   * The protocol's version.
   */
  v: 1;
  /**
   * The frame's number. Output counts from 0.
   */
  seq: number;
  /**
   * The frame's type.
   */
  type: "error";
  /**
   * The kind of error.
   */
  code: ("runtime_stream_error" | "unsupported_provider" | "prompt_failed") | (string & {});
  /**
   * What went wrong.
   */
  message: string;
  kind?: FailureKind;
  /**
   * The frame's `seq`, if it decoded.
   */
  inputSeq?: number;
  provider?: Provider;
}
/**
 * The second argument of agent(). Any other key causes a warning.
 */
export interface AgentOptions {
  /**
   * A stable name for the call, by which a resume finds its answer. Default: its position among the calls of its branch.
   */
  key?: Id;
  /**
   * Shown in events and reports. Default: `<phase> agent <key or number>`.
   */
  label?: string;
  /**
   * The call's phase, in place of the one that phase() set.
   */
  phase?: string;
  /**
   * A JSON Schema for the answer, which is then parsed and checked.
   */
  schema?: {
    [k: string]: JsonValue;
  };
  /**
   * Overrides --provider.
   */
  provider?: string;
  /**
   * Overrides --acp-command. Only for the provider `acp`.
   */
  acpCommand?: string;
  /**
   * Overrides --model.
   */
  model?: string;
  effort?: Effort;
  /**
   * The provider's CLI refuses every change to a file.
   */
  readOnly?: boolean;
  /**
   * Run in a detached git worktree of the workspace's HEAD.
   */
  isolation?: "worktree";
  /**
   * Run in the git worktree of this name, which the run's steps share.
   */
  worktree?: Id;
  /**
   * Continue the conversation of this name. All its turns need the same provider and `worktree`.
   */
  thread?: Id;
  /**
   * A role. The agent is told its name, and with --roles gets the prompt, model and tools of its file.
   */
  agentType?: string;
  /**
   * Fail the agent after this long, counted from its start, over all its tries.
   */
  timeoutMs?: number;
  /**
   * Overrides --retries.
   */
  retries?: number;
}
/**
 * The second argument of shell(). Any other key causes a warning.
 */
export interface ShellOptions {
  /**
   * A stable name for the call, by which a resume finds its answer. Default: its position among the calls of its branch.
   */
  key?: Id;
  /**
   * Shown in events and reports. Default: the start of the command.
   */
  label?: string;
  /**
   * The call's phase, in place of the one that phase() set.
   */
  phase?: string;
  /**
   * Stop the command after this long, and fail the call.
   */
  timeoutMs?: number;
  /**
   * Run in the git worktree of this name, which the run's steps share.
   */
  worktree?: Id;
}
/**
 * What shell() gives, and the `result` of its record.
 */
export interface ShellResult {
  /**
   * The command's exit code; 1 if a signal killed it.
   */
  exitCode: number;
  /**
   * The first MiB of its standard output.
   */
  stdout: string;
  /**
   * The first MiB of its standard error.
   */
  stderr: string;
  /**
   * True if either was cut, and absent otherwise.
   */
  truncated?: boolean;
}
