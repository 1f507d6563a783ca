// Code generated from schemas/ by `tox -e generate`. DO NOT EDIT.

package contract

import "encoding/json"

func UnmarshalFileChange(data []byte) (FileChange, error) {
	var r FileChange
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *FileChange) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalTodoItem(data []byte) (TodoItem, error) {
	var r TodoItem
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *TodoItem) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalAgentEvent(data []byte) (AgentEvent, error) {
	var r AgentEvent
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *AgentEvent) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalPlannedPhase(data []byte) (PlannedPhase, error) {
	var r PlannedPhase
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *PlannedPhase) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalWorkflowMeta(data []byte) (WorkflowMeta, error) {
	var r WorkflowMeta
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *WorkflowMeta) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalScriptLocation(data []byte) (ScriptLocation, error) {
	var r ScriptLocation
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *ScriptLocation) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalAgentSummary(data []byte) (AgentSummary, error) {
	var r AgentSummary
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *AgentSummary) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalWorkflowEvent(data []byte) (WorkflowEvent, error) {
	var r WorkflowEvent
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *WorkflowEvent) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalExecRequest(data []byte) (ExecRequest, error) {
	var r ExecRequest
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *ExecRequest) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalMCPValue(data []byte) (MCPValue, error) {
	var r MCPValue
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *MCPValue) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalMCPServer(data []byte) (MCPServer, error) {
	var r MCPServer
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *MCPServer) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalMCPConfig(data []byte) (MCPConfig, error) {
	var r MCPConfig
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *MCPConfig) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalSkill(data []byte) (Skill, error) {
	var r Skill
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *Skill) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalUsage(data []byte) (Usage, error) {
	var r Usage
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *Usage) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalErrorInfo(data []byte) (ErrorInfo, error) {
	var r ErrorInfo
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *ErrorInfo) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalAgentRecord(data []byte) (AgentRecord, error) {
	var r AgentRecord
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *AgentRecord) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalOrigin(data []byte) (Origin, error) {
	var r Origin
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *Origin) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalAgentActivity(data []byte) (AgentActivity, error) {
	var r AgentActivity
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *AgentActivity) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalAgentReport(data []byte) (AgentReport, error) {
	var r AgentReport
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *AgentReport) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalAgentResult(data []byte) (AgentResult, error) {
	var r AgentResult
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *AgentResult) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalArtifacts(data []byte) (Artifacts, error) {
	var r Artifacts
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *Artifacts) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalCommandResult(data []byte) (CommandResult, error) {
	var r CommandResult
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *CommandResult) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalProviderCheck(data []byte) (ProviderCheck, error) {
	var r ProviderCheck
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *ProviderCheck) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalCheck(data []byte) (Check, error) {
	var r Check
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *Check) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalDoctorReport(data []byte) (DoctorReport, error) {
	var r DoctorReport
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *DoctorReport) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalAgentCounts(data []byte) (AgentCounts, error) {
	var r AgentCounts
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *AgentCounts) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalRunSummary(data []byte) (RunSummary, error) {
	var r RunSummary
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *RunSummary) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalUnreadableRun(data []byte) (UnreadableRun, error) {
	var r UnreadableRun
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *UnreadableRun) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalRunList(data []byte) (RunList, error) {
	var r RunList
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *RunList) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalPhaseSummary(data []byte) (PhaseSummary, error) {
	var r PhaseSummary
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *PhaseSummary) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalCommit(data []byte) (Commit, error) {
	var r Commit
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *Commit) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalKeptWorktree(data []byte) (KeptWorktree, error) {
	var r KeptWorktree
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *KeptWorktree) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalRunReport(data []byte) (RunReport, error) {
	var r RunReport
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *RunReport) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalWorkflowResult(data []byte) (WorkflowResult, error) {
	var r WorkflowResult
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *WorkflowResult) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalManagedServers(data []byte) (ManagedServers, error) {
	var r ManagedServers
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *ManagedServers) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalNamedWorktreeRecord(data []byte) (NamedWorktreeRecord, error) {
	var r NamedWorktreeRecord
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *NamedWorktreeRecord) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalNestedRun(data []byte) (NestedRun, error) {
	var r NestedRun
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *NestedRun) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalProviderState(data []byte) (ProviderState, error) {
	var r ProviderState
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *ProviderState) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalRun(data []byte) (Run, error) {
	var r Run
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *Run) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalInputFrame(data []byte) (InputFrame, error) {
	var r InputFrame
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *InputFrame) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalFrameEvent(data []byte) (FrameEvent, error) {
	var r FrameEvent
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *FrameEvent) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalOutputFrame(data []byte) (OutputFrame, error) {
	var r OutputFrame
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *OutputFrame) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalAgentOptions(data []byte) (AgentOptions, error) {
	var r AgentOptions
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *AgentOptions) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalShellOptions(data []byte) (ShellOptions, error) {
	var r ShellOptions
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *ShellOptions) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

func UnmarshalShellResult(data []byte) (ShellResult, error) {
	var r ShellResult
	err := json.Unmarshal(data, &r)
	return r, err
}

func (r *ShellResult) Marshal() ([]byte, error) {
	return json.Marshal(r)
}

// A stderr line of `workflow`, after the marker `__WORKFLOW_EVENT__`; also a line of
// `events.jsonl`. The set of types is closed: clients reject a run on any other.
type WorkflowEvent struct {
	// Only in AgentStartEvent, AgentCachedEvent, AgentEndEvent.
	Agent *AgentSummary `json:"agent,omitempty"`

	// Present in a dry run, whose answers are placeholders.
	// Only in WorkflowStartEvent.
	DryRun *bool `json:"dryRun,omitempty"`

	// Wall time in milliseconds.
	// Only in WorkflowCompleteEvent.
	DurationMS *int64 `json:"durationMs,omitempty"`

	// Where a branch or an item failed, if that is what the line says.
	// Only in LogEvent.
	Location *ScriptLocation `json:"location,omitempty"`

	// The line.
	// The error's message.
	// Only in LogEvent, WorkflowErrorEvent.
	Message *string `json:"message,omitempty"`

	// Only in WorkflowStartEvent.
	Meta *WorkflowMeta `json:"meta,omitempty"`

	RunID string `json:"runId"`

	// The run's status.
	// See the constants WorkflowEventStatus...
	// Only in WorkflowCompleteEvent, WorkflowErrorEvent.
	Status *string `json:"status,omitempty"`

	// The trimmed title.
	// Only in PhaseEvent.
	Title *string `json:"title,omitempty"`

	// The event's type.
	// See the constants WorkflowEventType...
	Type string `json:"type"`
}

// Only in AgentStartEvent, AgentCachedEvent, AgentEndEvent.
type AgentSummary struct {
	AgentID string `json:"agentId"`

	InvocationKey string `json:"invocationKey"`

	// The agent's label.
	Label string `json:"label"`

	// Its phase, or empty.
	Phase string `json:"phase"`

	// See the constants StepProvider...
	Provider string `json:"provider"`

	// Its status.
	// See the constants AgentSummaryStatus...
	Status string `json:"status"`
}

// The line of a script at which an error arose.
//
// Where a branch or an item failed, if that is what the line says.
// Only in LogEvent.
type ScriptLocation struct {
	// The script's path, or `<inline workflow>`.
	File string `json:"file"`

	// The line's number, from 1.
	Line int64 `json:"line"`

	// The line's text, trimmed, and cut at 200 characters.
	Source string `json:"source"`
}

// The static literal that a workflow script exports first, as `export const meta`.
//
// Only in WorkflowStartEvent.
type WorkflowMeta struct {
	// What it does.
	Description string `json:"description"`

	// The workflow's name.
	Name string `json:"name"`

	// The phases that it plans.
	Phases *[]PlannedPhase `json:"phases,omitempty"`

	// When to choose it.
	WhenToUse *string `json:"whenToUse,omitempty"`
}

// A phase announced in `meta`. The runtime drops other keys.
type PlannedPhase struct {
	// What happens in it.
	Detail *string `json:"detail,omitempty"`

	// The model that it is meant for.
	Model *string `json:"model,omitempty"`

	// The phase's title.
	Title string `json:"title"`
}

// `agents/mcp/config.json` below the state root: the MCP servers that agents get. A runtime
// skips servers of an unknown type, and takes null as absent.
type MCPConfig struct {
	// The servers, by name.
	MCPServers *map[string]MCPServer `json:"mcp_servers,omitempty"`
}

// A server that agents get.
type MCPServer struct {
	// Its arguments.
	// Only in LocalServer.
	Args *[]string `json:"args,omitempty"`

	// The program.
	// Only in LocalServer.
	Command *string `json:"command,omitempty"`

	// Its working folder.
	// Only in LocalServer.
	Cwd *string `json:"cwd,omitempty"`

	// Its environment.
	// Only in LocalServer.
	Env *map[string]MCPValue `json:"env,omitempty"`

	// Headers for every request.
	// Only in RemoteServer.
	Headers *map[string]MCPValue `json:"headers,omitempty"`

	// How to talk to it.
	// See the constants McpServerTransport...
	// Only in RemoteServer.
	Transport *string `json:"transport,omitempty"`

	// The kind of server.
	// See the constants McpServerType...
	Type string `json:"type"`

	// Its address.
	// Only in RemoteServer.
	URL *string `json:"url,omitempty"`
}

// An environment variable or header. Blank names are dropped.
type MCPValue struct {
	// It must not appear in argv or messages.
	Secret *bool `json:"secret,omitempty"`

	// The value.
	Value *string `json:"value,omitempty"`
}

// The front matter of `.agents/skills/<skill>/SKILL.md` below the home folder.
type Skill struct {
	// When to use it.
	Description string `json:"description"`

	// The skill's name.
	Name string `json:"name"`
}

// What `runs show --agent --json` prints.
type AgentReport struct {
	// Its prompt, events and rejected answers, in order. Empty if none were stored.
	Activity []AgentActivity `json:"activity"`

	Agent AgentRecord `json:"agent"`

	ReusedFrom *Origin `json:"reusedFrom,omitempty"`

	RunID string `json:"runId"`
}

// A line of `workflows/runs/<runId>/agents/<agentId>/activity.jsonl` below the state root.
// A long text other than the prompt loses its middle, and has `[... <n> characters were cut
// here ...]` there.
type AgentActivity struct {
	// Only in EventEntry.
	Event *AgentEvent `json:"event,omitempty"`

	// The limit.
	// Only in CutEntry.
	LimitBytes *int64 `json:"limitBytes,omitempty"`

	// What was wrong. It completes the sentence "the answer ...".
	// Only in RejectedAnswerEntry.
	Problem *string `json:"problem,omitempty"`

	// The whole prompt.
	// The answer.
	// Only in PromptEntry, RejectedAnswerEntry.
	Text *string `json:"text,omitempty"`

	// The entry's type.
	// See the constants AgentActivityType...
	Type string `json:"type"`
}

// What an agent does during a turn, in the same terms for every provider. A provider that
// cannot report a kind gives none of it.
//
// Only in EventEntry.
type AgentEvent struct {
	// The number of this retry.
	// Only in Retry.
	Attempt *int64 `json:"attempt,omitempty"`

	// Its block within the model's message.
	// Only in TextDelta, ReasoningDelta.
	BlockIndex *int64 `json:"blockIndex,omitempty"`

	// Input tokens that were read from a cache.
	// Only in UsageEvent.
	CachedTokens *int64 `json:"cachedTokens,omitempty"`

	// Input tokens that were written to a cache.
	// Only in UsageEvent.
	CacheWriteTokens *int64 `json:"cacheWriteTokens,omitempty"`

	// The files that it changes.
	// Only in ToolCall.
	Changes *[]FileChange `json:"changes,omitempty"`

	// A short name for the cause.
	// Only in ErrorEvent.
	Code *string `json:"code,omitempty"`

	// The command line, if the tool runs one.
	// Only in ToolCall.
	Command *string `json:"command,omitempty"`

	// The cost in US dollars, where the provider gives one.
	// Only in UsageEvent.
	CostUsd *float64 `json:"costUsd,omitempty"`

	// Why it failed.
	// Only in ToolResult.
	Error *string `json:"error,omitempty"`

	// The command's exit code.
	// Only in ToolCall.
	ExitCode *int64 `json:"exitCode,omitempty"`

	// Names the call within its turn.
	// The `id` of its `tool_call`.
	// Only in ToolCall, ToolResult.
	ID *string `json:"id,omitempty"`

	// The tool's arguments.
	// Only in ToolCall.
	Input json.RawMessage `json:"input,omitempty"`

	// Input tokens that were neither read from nor written to a cache. The `usage` field counts
	// those too.
	// Only in UsageEvent.
	InputTokens *int64 `json:"inputTokens,omitempty"`

	// The tasks.
	// Only in Todo.
	Items *[]TodoItem `json:"items,omitempty"`

	// The event's kind.
	// See the constants AgentEventKind...
	Kind string `json:"kind"`

	// How many retries are allowed.
	// Only in Retry.
	MaxAttempts *int64 `json:"maxAttempts,omitempty"`

	// What went wrong.
	// Only in Retry, ErrorEvent.
	Message *string `json:"message,omitempty"`

	// The model that was called.
	// Only in UsageEvent.
	Model *string `json:"model,omitempty"`

	// The provider's name for the tool.
	// Only in ToolCall.
	Name *string `json:"name,omitempty"`

	// Whether the tool succeeded.
	// Only in ToolResult.
	Ok *bool `json:"ok,omitempty"`

	// What the tool gave the model.
	// Only in ToolResult.
	Output *string `json:"output,omitempty"`

	// All output tokens, reasoning included.
	// Only in UsageEvent.
	OutputTokens *int64 `json:"outputTokens,omitempty"`

	// The `id` of the tool call that started the subagent, if a subagent made this call.
	// Only in ToolCall, ToolResult.
	ParentToolUseID *string `json:"parentToolUseId,omitempty"`

	// Whether that begins or has ended.
	// See the constants AgentEventPhase...
	// Only in Compaction.
	Phase *string `json:"phase,omitempty"`

	// The provider's own word for the reason.
	// Only in StepEnd.
	RawStopReason *string `json:"rawStopReason,omitempty"`

	// See the constants RetryReason...
	// Only in Retry.
	Reason *string `json:"reason,omitempty"`

	// The part of `outputTokens` that was reasoning.
	// Only in UsageEvent.
	ReasoningTokens *int64 `json:"reasoningTokens,omitempty"`

	// Whether trying again can help.
	// Only in ErrorEvent.
	Retryable *bool `json:"retryable,omitempty"`

	// What it covers: one call of the model, or all of them.
	// See the constants AgentEventScope...
	// Only in UsageEvent.
	Scope *string `json:"scope,omitempty"`

	// `fatal` ends the turn. After the others it may still succeed.
	// See the constants AgentEventSeverity...
	// Only in ErrorEvent.
	Severity *string `json:"severity,omitempty"`

	// See the constants ToolStatus...
	// Only in ToolCall.
	Status *string `json:"status,omitempty"`

	// The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
	// Only in StepStart, StepEnd, TextDelta, ReasoningDelta, ToolCall, ToolResult, UsageEvent.
	Step *int64 `json:"step,omitempty"`

	// See the constants StopReason...
	// Only in StepEnd.
	StopReason *string `json:"stopReason,omitempty"`

	// The piece.
	// Only in TextDelta, ReasoningDelta.
	Text *string `json:"text,omitempty"`

	// See the constants ToolKind...
	// Only in ToolCall.
	ToolKind *string `json:"toolKind,omitempty"`
}

// A file that a tool changes.
type FileChange struct {
	// How it changes.
	// See the constants FileChangeKind...
	Kind string `json:"kind"`

	// The file.
	Path string `json:"path"`
}

// A task in the agent's plan.
type TodoItem struct {
	// Whether it is done.
	Completed bool `json:"completed"`

	// The task.
	Text string `json:"text"`
}

// `workflows/runs/<runId>/agents/<agentId>/record.json` below the state root; also an entry
// of a workflow result's `agents`.
type AgentRecord struct {
	// The command of an ACP agent, and absent for any other.
	ACPCommand *string `json:"acpCommand,omitempty"`

	AgentID string `json:"agentId"`

	// The agent's type.
	AgentType string `json:"agentType"`

	// How many times the provider was asked, when more than once.
	Attempts *int64 `json:"attempts,omitempty"`

	// Only in SucceededRecord, FailedRecord.
	CompletedAt *string `json:"completedAt,omitempty"`

	// Wall time in milliseconds.
	// Only in SucceededRecord, FailedRecord.
	DurationMS *int64 `json:"durationMs,omitempty"`

	// The effort asked for.
	// See the constants AgentRecordEffort...
	Effort string `json:"effort"`

	// Only in FailedRecord.
	Error *ErrorInfo `json:"error,omitempty"`

	// For a cached step, the `generation` of the run in which it really ran.
	Generation *int64 `json:"generation,omitempty"`

	// `git status --short` there, at the agent's end.
	GitStatus string `json:"gitStatus"`

	// The number of the call.
	Index int64 `json:"index"`

	// Covers the prompt, the options, the key and the script. A resume reuses the result only
	// if it is equal.
	InputHash string `json:"inputHash"`

	InvocationKey string `json:"invocationKey"`

	// `worktree` if it ran in a git worktree of its own.
	// See the constants AgentRecordIsolation...
	Isolation string `json:"isolation"`

	// The agent's label.
	Label string `json:"label"`

	// The model asked for.
	Model string `json:"model"`

	// Its phase.
	Phase string `json:"phase"`

	// The first 200 UTF-16 units of the prompt, or of a shell() call's command. It may end in
	// half a surrogate pair.
	PromptPreview string `json:"promptPreview"`

	// See the constants StepProvider...
	Provider string `json:"provider"`

	// The provider's conversation id.
	ProviderSessionID string `json:"providerSessionId"`

	// True for a read-only agent, and absent for any other.
	ReadOnly *bool `json:"readOnly,omitempty"`

	// The final text, with a schema its parsed JSON, or what shell() gave. Null is a value.
	// Only in SucceededRecord.
	Result json.RawMessage `json:"result,omitempty"`

	// The storage format's version.
	SchemaVersion int64 `json:"schemaVersion"`

	// True if it was reused although a step that may write has run since, and absent otherwise.
	Stale *bool `json:"stale,omitempty"`

	// When it left the queue and started. A cached agent has none.
	StartedAt *string `json:"startedAt,omitempty"`

	// The agent's status.
	// See the constants AgentRecordStatus...
	Status string `json:"status"`

	// The name of the conversation that it is a turn of.
	Thread *string `json:"thread,omitempty"`

	// The folder in which that turn ran.
	ThreadFolder *string `json:"threadFolder,omitempty"`

	// The number of that turn.
	ThreadPlace *int64 `json:"threadPlace,omitempty"`

	// The sum over all attempts. A cached agent has none.
	Usage *Usage `json:"usage,omitempty"`

	// The name of the worktree that it shares with other steps.
	Worktree *string `json:"worktree,omitempty"`

	// The commit that the worktree started from.
	WorktreeBase *string `json:"worktreeBase,omitempty"`

	// The worktree's HEAD, at the agent's end.
	WorktreeHead *string `json:"worktreeHead,omitempty"`

	// The agent's worktree, if it was kept.
	WorktreePath string `json:"worktreePath"`

	// Its position among the steps that may write in that worktree: how many had started,
	// itself included.
	WorktreePlace *int64 `json:"worktreePlace,omitempty"`

	// The commit that holds that worktree's state at its end.
	WorktreeState *string `json:"worktreeState,omitempty"`
}

// A failure. A value that the script threw has only `message`, and `stack` where its line
// is known.
//
// Only in FailedRecord.
//
// Why it failed or was aborted.
//
// Only in FailedWorkflow.
//
// Only in FailedNestedRun.
//
// Only in FailedRun.
type ErrorInfo struct {
	// See the constants FailureKind...
	Kind *string `json:"kind,omitempty"`

	Location *ScriptLocation `json:"location,omitempty"`

	// What went wrong.
	Message string `json:"message"`

	// The error's class, such as `WorkflowAbortError`.
	Name *string `json:"name,omitempty"`

	// Where it happened, as `<script>:<line>`.
	Stack *string `json:"stack,omitempty"`
}

// What the provider reported for this turn, agent or run alone.
//
// The sum over all attempts. A cached agent has none.
//
// The sum over the agents that have ended. Absent if none reported any.
//
// The sum over its agents.
//
// The sum over the agents that ran. Cached agents cost nothing.
//
// The thread's running totals, where the provider reports those in place of a turn's own.
// Only in ThreadState.
//
// Only in TurnCompletedFrame, AgentResultFrame.
type Usage struct {
	// The part of `inputTokens` that was read from the provider's cache.
	CachedInputTokens int64 `json:"cachedInputTokens"`

	// The cost in US dollars, where the provider gives one.
	CostUsd *float64 `json:"costUsd,omitempty"`

	// All input tokens, cached ones included.
	InputTokens int64 `json:"inputTokens"`

	// All output tokens, reasoning included.
	OutputTokens int64 `json:"outputTokens"`
}

// The agent that did the work of a cached one, if its run is still stored. `activity` is
// that agent's.
type Origin struct {
	AgentID string `json:"agentId"`

	RunID string `json:"runId"`
}

// The result line of `prompt`, after the marker `__AGENT_RESULT__`.
type AgentResult struct {
	// The answer. With a schema, its JSON.
	FinalText string `json:"finalText"`

	// See the constants FinalTextSource...
	FinalTextSource string `json:"finalTextSource"`

	// See the constants Provider...
	Provider string `json:"provider"`

	// The first 64 KiB of Pi's stderr. Empty for the others.
	Stderr string `json:"stderr"`

	// `completed`, `cancelled`, or the provider's own word, such as `end_turn`, `stop` or
	// `length`.
	StopReason string `json:"stopReason"`

	// The provider's conversation id, or empty.
	ThreadID string `json:"threadId"`

	// The turn as a person would read it, as it was written to stderr. CRLF becomes LF, and the
	// end is trimmed.
	Transcript string `json:"transcript"`

	Usage *Usage `json:"usage,omitempty"`
}

// The result line of `exec`, after the marker `__COMMAND_RESULT__`; also the content of
// `command-result.json`.
type CommandResult struct {
	Artifacts Artifacts `json:"artifacts"`

	// The runtime was asked to stop.
	Cancelled bool `json:"cancelled"`

	// The command's code. After a signal it is 1, or 143 if the command was cancelled.
	ExitCode int64 `json:"exitCode"`

	// The start of both streams together, in the order of arrival.
	Output string `json:"output"`

	// `output` was cut.
	OutputTruncated bool `json:"outputTruncated"`

	// The start of stderr, up to `maxOutputBytes`.
	Stderr string `json:"stderr"`

	// `stderr` was cut.
	StderrTruncated bool `json:"stderrTruncated"`

	// The start of stdout, up to `maxOutputBytes`.
	Stdout string `json:"stdout"`

	// `stdout` was cut.
	StdoutTruncated bool `json:"stdoutTruncated"`

	// Code 0, and not cancelled.
	Success bool `json:"success"`
}

// Where the whole output, the request and this result are stored.
//
// Only in CommandResultFrame.
type Artifacts struct {
	// Path of `output.txt`.
	Output string `json:"output"`

	// Path of `command-request.json`.
	Request string `json:"request"`

	// Path of `command-result.json`.
	Result string `json:"result"`

	// Path of `stderr.txt`.
	Stderr string `json:"stderr"`

	// Path of `stdout.txt`.
	Stdout string `json:"stdout"`
}

// What `doctor --json` prints. It holds no secret.
type DoctorReport struct {
	// git, the folders and the host's files.
	Checks []Check `json:"checks"`

	// No verdict is `error`, and a provider's CLI was found. Otherwise the command exits 1.
	Ok bool `json:"ok"`

	// One entry for each provider.
	Providers []ProviderCheck `json:"providers"`
}

// One thing that the runtime relies on.
type Check struct {
	// What was found.
	Message string `json:"message"`

	// Where it is, or is looked for.
	Path *string `json:"path,omitempty"`

	// See the constants Subject...
	Subject string `json:"subject"`

	// See the constants Verdict...
	Verdict string `json:"verdict"`
}

// A provider's CLI.
type ProviderCheck struct {
	// How to install it, if it was not found.
	InstallCommand *string `json:"installCommand,omitempty"`

	// What is wrong.
	Message *string `json:"message,omitempty"`

	// The program that the runtime would start.
	Path *string `json:"path,omitempty"`

	// See the constants Provider...
	Provider string `json:"provider"`

	// The version that the runtime is tested with.
	TestedVersion string `json:"testedVersion"`

	// See the constants Verdict...
	Verdict string `json:"verdict"`

	// The version that it reports.
	Version *string `json:"version,omitempty"`
}

// What `runs list --json` prints.
type RunList struct {
	// The runs, newest first.
	Runs []RunSummary `json:"runs"`

	// The folders whose run could not be read.
	Unreadable []UnreadableRun `json:"unreadable"`
}

// A run in brief.
type RunSummary struct {
	Counts AgentCounts `json:"counts"`

	// Present in a dry run, whose answers are placeholders.
	DryRun *bool `json:"dryRun,omitempty"`

	// Wall time in milliseconds: so far if it is running, and up to its last record if it is
	// interrupted or unfinished.
	DurationMS int64 `json:"durationMs"`

	// Why it failed or was aborted.
	Error *ErrorInfo `json:"error,omitempty"`

	Meta *WorkflowMeta `json:"meta,omitempty"`

	// The run that it resumed.
	ResumedFrom *string `json:"resumedFrom,omitempty"`

	RunID string `json:"runId"`

	StartedAt string `json:"startedAt"`

	// See the constants RunState...
	Status string `json:"status"`

	// The sum over the agents that have ended. Absent if none reported any.
	Usage *Usage `json:"usage,omitempty"`
}

// How many agents have each status.
type AgentCounts struct {
	// Reused from an earlier run.
	Cached int64 `json:"cached"`

	// Answered.
	Done int64 `json:"done"`

	// Failed.
	Error int64 `json:"error"`

	// At work when the run was killed.
	Interrupted int64 `json:"interrupted"`

	// Waiting their turn. This runtime stores no record of those.
	Queued int64 `json:"queued"`

	// At work.
	Running int64 `json:"running"`

	// Given up because the run ended.
	Skipped int64 `json:"skipped"`

	// All of them.
	Total int64 `json:"total"`
}

// A run that is corrupt, or of another storage version.
type UnreadableRun struct {
	// What is wrong with it.
	Message string `json:"message"`

	// Its folder's name.
	RunID string `json:"runId"`
}

// What `runs show --json` prints.
type RunReport struct {
	// The stored records, in call order. In a run whose process is gone, `running` becomes
	// `interrupted`.
	Agents []AgentRecord `json:"agents"`

	Counts AgentCounts `json:"counts"`

	// Present in a dry run, whose answers are placeholders.
	DryRun *bool `json:"dryRun,omitempty"`

	// Wall time in milliseconds: so far if it is running, and up to its last record if it is
	// interrupted or unfinished.
	DurationMS int64 `json:"durationMs"`

	// Why it failed or was aborted.
	Error *ErrorInfo `json:"error,omitempty"`

	// The log lines.
	Logs []string `json:"logs"`

	Meta *WorkflowMeta `json:"meta,omitempty"`

	// In order of first use.
	Phases []PhaseSummary `json:"phases"`

	// What the script returned, if it completed.
	Result json.RawMessage `json:"result,omitempty"`

	// The shell command that resumes it. `<script>` and `<args>` stand for files that the run
	// did not name. Absent for a running or dry run.
	ResumeCommand *string `json:"resumeCommand,omitempty"`

	// The run that it resumed.
	ResumedFrom *string `json:"resumedFrom,omitempty"`

	RunID string `json:"runId"`

	StartedAt string `json:"startedAt"`

	// See the constants RunState...
	Status string `json:"status"`

	// The sum over the agents that have ended. Absent if none reported any.
	Usage *Usage `json:"usage,omitempty"`

	// The worktrees that were kept.
	Worktrees []KeptWorktree `json:"worktrees"`
}

// The agents of one phase.
type PhaseSummary struct {
	Counts AgentCounts `json:"counts"`

	// From its first agent's start to its last agent's end. Absent if none started.
	DurationMS *int64 `json:"durationMs,omitempty"`

	// Its title. Empty for the agents outside any phase.
	Title string `json:"title"`

	// The sum over its agents.
	Usage *Usage `json:"usage,omitempty"`
}

// An agent's worktree as it is now or, if it is gone, as it was recorded.
type KeptWorktree struct {
	AgentID string `json:"agentId"`

	// The commits since its start, newest first. Absent if git cannot tell.
	Commits *[]Commit `json:"commits,omitempty"`

	// Whether it is still there.
	Exists bool `json:"exists"`

	// Its uncommitted changes, as `git status --short` lists them.
	GitStatus string `json:"gitStatus"`

	// Its HEAD, if known.
	Head *string `json:"head,omitempty"`

	// The name of a worktree that steps share. `agentId` is then its last step's.
	Name *string `json:"name,omitempty"`

	// Where it is, or was.
	Path string `json:"path"`
}

// A commit in a worktree.
type Commit struct {
	// Its full hash.
	ID string `json:"id"`

	// The first line of its message.
	Subject string `json:"subject"`
}

// The result line of `workflow`, after the marker `__WORKFLOW_RESULT__`. The exit code is 0
// for every status.
type WorkflowResult struct {
	// How many agents have a record. A refused call has none.
	// Only in CompletedWorkflow.
	AgentCount *int64 `json:"agentCount,omitempty"`

	// Every agent's record, in call order.
	Agents []AgentRecord `json:"agents"`

	// Present in a dry run, whose answers are placeholders.
	DryRun *bool `json:"dryRun,omitempty"`

	// Wall time in milliseconds.
	DurationMS int64 `json:"durationMs"`

	// Only in FailedWorkflow.
	Error *ErrorInfo `json:"error,omitempty"`

	// The log lines.
	Logs []string `json:"logs"`

	Meta *WorkflowMeta `json:"meta,omitempty"`

	// Phase titles, in order of first use.
	Phases []string `json:"phases"`

	// What the script returned.
	// Only in CompletedWorkflow.
	Result json.RawMessage `json:"result,omitempty"`

	RunID string `json:"runId"`

	// The run's status.
	// See the constants WorkflowResultStatus...
	Status string `json:"status"`

	// The sum over the agents that ran. Cached agents cost nothing.
	Usage *Usage `json:"usage,omitempty"`
}

// `.<name>.agent-compose`, beside the settings file of Gemini or OpenCode: which MCP
// servers in that file are the host's. Only this runtime writes it, so that it can remove
// them again and leave the user's.
type ManagedServers struct {
	// The names of the host's servers.
	Added []string `json:"added"`

	// The user's own entries of the same names, which come back when the host drops its servers.
	Replaced map[string]interface{} `json:"replaced"`
}

// A file in `workflows/runs/<runId>/worktrees` below the state root: a worktree that the
// run's steps share.
type NamedWorktreeRecord struct {
	// Its name in the script.
	Name string `json:"name"`

	// Its folder, which may be one that a resumed run made, and may be gone.
	Path string `json:"path"`

	// The storage format's version.
	SchemaVersion int64 `json:"schemaVersion"`

	// The commits that hold its whole state after each step, oldest first.
	States []string `json:"states"`
}

// `workflows/runs/<runId>/nested/<nestedId>.json` below the state root: one workflow() call.
type NestedRun struct {
	ArgsHash string `json:"argsHash"`

	// Only in CompletedNestedRun, FailedNestedRun.
	CompletedAt *string `json:"completedAt,omitempty"`

	// Wall time in milliseconds.
	// Only in CompletedNestedRun, FailedNestedRun.
	DurationMS *int64 `json:"durationMs,omitempty"`

	// Only in FailedNestedRun.
	Error *ErrorInfo `json:"error,omitempty"`

	InvocationKey string `json:"invocationKey"`

	Meta WorkflowMeta `json:"meta"`

	// `n` and the number of the call.
	NestedID string `json:"nestedId"`

	// What it returned.
	// Only in CompletedNestedRun.
	Result json.RawMessage `json:"result,omitempty"`

	// The storage format's version.
	SchemaVersion int64 `json:"schemaVersion"`

	ScriptHash string `json:"scriptHash"`

	StartedAt string `json:"startedAt"`

	// Its status.
	// See the constants NestedRunStatus...
	Status string `json:"status"`
}

// `agents/providers/<provider>.json` below the session root: the conversation that the next
// turn resumes. Gemini's is `agents/providers/on-request/gemini.json`, because `prompt`
// resumes it only with `--thread continue`. Each ACP command has its own,
// `agents/providers/acp/<hash>.json`.
type ProviderState struct {
	// See the constants Provider...
	// Only in ThreadState.
	Provider *string `json:"provider,omitempty"`

	// The provider's conversation id.
	// Only in LegacyThreadState.
	SessionID *string `json:"sessionId,omitempty"`

	// Codex only: the bare SHA-256 of the system context. Another context starts a new thread.
	// Only in ThreadState.
	SystemContextHash *string `json:"systemContextHash,omitempty"`

	// Codex only: 1.
	// Only in ThreadState.
	SystemContextHashVersion *int64 `json:"systemContextHashVersion,omitempty"`

	// The part of `threadUsage`'s input that was written to a cache.
	// Only in ThreadState.
	ThreadCacheWriteTokens *int64 `json:"threadCacheWriteTokens,omitempty"`

	// The provider's conversation id.
	// Only in ThreadState.
	ThreadID *string `json:"threadId,omitempty"`

	// The part of `threadUsage`'s output that was reasoning.
	// Only in ThreadState.
	ThreadReasoningTokens *int64 `json:"threadReasoningTokens,omitempty"`

	// Only for a thread that has never completed a turn. The next turn resumes an `unanswered`
	// one, and gives up a `refused` one.
	// See the constants ProviderStateThreadStatus...
	// Only in ThreadState.
	ThreadStatus *string `json:"threadStatus,omitempty"`

	// The thread's running totals, where the provider reports those in place of a turn's own.
	// Only in ThreadState.
	ThreadUsage *Usage `json:"threadUsage,omitempty"`

	// Only in ThreadState.
	UpdatedAt *string `json:"updatedAt,omitempty"`
}

// `workflows/runs/<runId>/run.json` below the state root.
type Run struct {
	// How many agents have a record. A refused call has none.
	AgentCount int64 `json:"agentCount"`

	// The hash of the args' JSON, with object keys sorted.
	ArgsHash string `json:"argsHash"`

	// The arguments that repeat this run from any folder, without its run ids. A runtime that
	// writes it holds an exclusive `flock` on `events.jsonl` for as long as it lives.
	CommandLine *[]string `json:"commandLine,omitempty"`

	// Only in CompletedRun, FailedRun.
	CompletedAt *string `json:"completedAt,omitempty"`

	// Present in a dry run, whose answers are placeholders.
	DryRun *bool `json:"dryRun,omitempty"`

	// Wall time in milliseconds.
	// Only in CompletedRun, FailedRun.
	DurationMS *int64 `json:"durationMs,omitempty"`

	// Only in FailedRun.
	Error *ErrorInfo `json:"error,omitempty"`

	// The commands that exited with another code than 0, and after which the script ended with
	// no further step. A resume runs them again.
	FailedGates *[]string `json:"failedGates,omitempty"`

	// In a resumed run, how many resumes lie between the first run and this one.
	Generation *int64 `json:"generation,omitempty"`

	// The log lines.
	Logs []string `json:"logs"`

	Meta *WorkflowMeta `json:"meta,omitempty"`

	// Phase titles, in order of first use.
	Phases []string `json:"phases"`

	// The values of --rerun. They also hold for a resume of this run, which may have ended
	// early.
	Rerun *[]string `json:"rerun,omitempty"`

	// What the script returned.
	// Only in CompletedRun.
	Result json.RawMessage `json:"result,omitempty"`

	// The run named by --resume-run-id.
	ResumedFrom *string `json:"resumedFrom,omitempty"`

	RunID string `json:"runId"`

	// The storage format's version.
	SchemaVersion int64 `json:"schemaVersion"`

	// The hash of the script's whole source. Empty if the script never parsed.
	ScriptHash string `json:"scriptHash"`

	StartedAt string `json:"startedAt"`

	// The run's status.
	// See the constants RunStatus...
	Status string `json:"status"`

	// The sum over the agents that ran. Cached agents cost nothing.
	Usage *Usage `json:"usage,omitempty"`
}

// A line on the stdin of `stream`. A runtime takes a null field as absent.
type InputFrame struct {
	// Overrides --acp-command.
	// Only in StartFrame.
	ACPCommand *string `json:"acpCommand,omitempty"`

	// Where artifacts go, if the request names no folder. Default: the current one.
	// Only in CommandStartFrame, CommandFrame.
	ArtifactDir *string `json:"artifactDir,omitempty"`

	// As an agent's `effort`. Empty is none.
	// Only in StartFrame.
	Effort *string `json:"effort,omitempty"`

	// As --home.
	// Only in StartFrame, CommandStartFrame, CommandFrame.
	Home *string `json:"home,omitempty"`

	// The user's message.
	// Only in MessageFrame.
	Message *string `json:"message,omitempty"`

	// Selects command mode.
	// See the constants InputFrameMode...
	// Only in CommandStartFrame.
	Mode *string `json:"mode,omitempty"`

	// As --model.
	// Only in StartFrame.
	Model *string `json:"model,omitempty"`

	// As --output-schema-file.
	// Only in StartFrame.
	OutputSchemaFile *string `json:"outputSchemaFile,omitempty"`

	// As --provider.
	// Only in StartFrame.
	Provider *string `json:"provider,omitempty"`

	// Only in CommandStartFrame, CommandFrame.
	Request *ExecRequest `json:"request,omitempty"`

	// The frame's number. Output counts from 0.
	Seq int64 `json:"seq"`

	// As --skill.
	// Only in StartFrame.
	Skills *[]string `json:"skills,omitempty"`

	// As --state-root.
	// Only in StartFrame, CommandStartFrame, CommandFrame.
	StateRoot *string `json:"stateRoot,omitempty"`

	// The user's message.
	// Only in TextFrame.
	Text *string `json:"text,omitempty"`

	// The frame's type.
	// See the constants InputFrameType...
	Type string `json:"type"`

	// The protocol's version.
	V int64 `json:"v"`

	// As --workspace.
	// Only in StartFrame, CommandStartFrame, CommandFrame.
	Workspace *string `json:"workspace,omitempty"`
}

// The request of `exec`. The runtime stores it as `command-request.json`, with its defaults
// filled in and unknown fields kept. An empty string counts as absent.
//
// Only in CommandStartFrame, CommandFrame.
type ExecRequest struct {
	// The program's arguments. Values that are not strings are written as JavaScript writes
	// them.
	Args *[]interface{} `json:"args,omitempty"`

	// Where output, request and result are stored. Default: the request file's folder.
	ArtifactDir json.RawMessage `json:"artifactDir,omitempty"`

	// The program.
	// Only in ProgramRequest, ProgramRequest.
	Command *string `json:"command,omitempty"`

	// The working folder. Default: the workspace.
	Cwd json.RawMessage `json:"cwd,omitempty"`

	// Added to the runtime's environment, last.
	Env *map[string]interface{} `json:"env,omitempty"`

	// Only recorded: the command inherits HOME.
	Home json.RawMessage `json:"home,omitempty"`

	// Bytes kept in the result of each of stdout, stderr and output. Default, also for values
	// below 1: 1048576.
	MaxOutputBytes json.RawMessage `json:"maxOutputBytes,omitempty"`

	// The mode.
	// See the constants ExecRequestMode...
	Mode string `json:"mode"`

	// Given to the command as RUNTIME_ROOT. Default: $RUNTIME_ROOT, else
	// $AGENT_COMPOSE_RUNTIME_ROOT, else `runtime` beside the state root.
	RuntimeRoot json.RawMessage `json:"runtimeRoot,omitempty"`

	// The script.
	// Only in ShellRequest, ShellRequest.
	Script *string `json:"script,omitempty"`

	// Given to the command as STATE_ROOT.
	StateRoot json.RawMessage `json:"stateRoot,omitempty"`

	// If above 0: SIGTERM to the command after this long and SIGKILL 1 s later, then exit 1
	// with no result.
	TimeoutMS json.RawMessage `json:"timeoutMs,omitempty"`
}

// A line on the stdout of `stream`, or of `prompt` when it prints frames.
type OutputFrame struct {
	// Only in CommandResultFrame.
	Artifacts *Artifacts `json:"artifacts,omitempty"`

	// The runtime was asked to stop.
	// Only in CommandResultFrame.
	Cancelled *bool `json:"cancelled,omitempty"`

	// The kind of error.
	// See the constants OutputFrameCode...
	// Only in ErrorFrame.
	Code *string `json:"code,omitempty"`

	// Only in AgentEventFrame.
	Event *FrameEvent `json:"event,omitempty"`

	// The command's code. After a signal it is 1, or 143 if the command was cancelled.
	// Only in CommandResultFrame.
	ExitCode *int64 `json:"exitCode,omitempty"`

	// The answer. With a schema, its JSON.
	// Only in TurnCompletedFrame, AgentResultFrame.
	FinalText *string `json:"finalText,omitempty"`

	// See the constants FinalTextSource...
	// Only in TurnCompletedFrame, AgentResultFrame.
	FinalTextSource *string `json:"finalTextSource,omitempty"`

	// The frame's `seq`, if it decoded.
	// Only in ErrorFrame.
	InputSeq *int64 `json:"inputSeq,omitempty"`

	// See the constants FailureKind...
	// Only in ErrorFrame.
	Kind *string `json:"kind,omitempty"`

	// What went wrong.
	// Only in ErrorFrame.
	Message *string `json:"message,omitempty"`

	// The mode.
	// See the constants OutputFrameMode...
	// Only in CommandStartedFrame.
	Mode *string `json:"mode,omitempty"`

	// The start of both streams together, in the order of arrival.
	// Only in CommandResultFrame.
	Output *string `json:"output,omitempty"`

	// `output` was cut.
	// Only in CommandResultFrame.
	OutputTruncated *bool `json:"outputTruncated,omitempty"`

	// See the constants Provider...
	// Only in StartedFrame, TurnCompletedFrame, AgentResultFrame, ErrorFrame.
	Provider *string `json:"provider,omitempty"`

	// The frame's number. Output counts from 0.
	Seq int64 `json:"seq"`

	// Its stream.
	// See the constants OutputFrameSource...
	// Only in MergedChunkFrame.
	Source *string `json:"source,omitempty"`

	// From `prompt` only: as in the agent result.
	// The first 64 KiB of Pi's stderr. Empty for the others.
	// The start of stderr, up to `maxOutputBytes`.
	// Only in TurnCompletedFrame, AgentResultFrame, CommandResultFrame.
	Stderr *string `json:"stderr,omitempty"`

	// `stderr` was cut.
	// Only in CommandResultFrame.
	StderrTruncated *bool `json:"stderrTruncated,omitempty"`

	// The start of stdout, up to `maxOutputBytes`.
	// Only in CommandResultFrame.
	Stdout *string `json:"stdout,omitempty"`

	// `stdout` was cut.
	// Only in CommandResultFrame.
	StdoutTruncated *bool `json:"stdoutTruncated,omitempty"`

	// As in the agent result. Absent where Codex's own events are passed on.
	// Why.
	// `completed`, `cancelled`, or the provider's own word, such as `end_turn`, `stop` or
	// `length`.
	// Only in TurnCompletedFrame, EmptyResultFrame, AgentResultFrame.
	StopReason *string `json:"stopReason,omitempty"`

	// Code 0, and not cancelled.
	// Only in CommandResultFrame.
	Success *bool `json:"success,omitempty"`

	// The piece.
	// Only in ChunkFrame, MergedChunkFrame.
	Text *string `json:"text,omitempty"`

	// The thread that it will resume, or empty.
	// The provider's conversation id, or empty.
	// Only in StartedFrame, TurnCompletedFrame, AgentResultFrame.
	ThreadID *string `json:"threadId,omitempty"`

	// From `prompt` only: as in the agent result.
	// The turn as a person would read it, as it was written to stderr. CRLF becomes LF, and the
	// end is trimmed.
	// Only in TurnCompletedFrame, AgentResultFrame.
	Transcript *string `json:"transcript,omitempty"`

	// The frame's type.
	// See the constants OutputFrameType...
	Type string `json:"type"`

	// Only in TurnCompletedFrame, AgentResultFrame.
	Usage *Usage `json:"usage,omitempty"`

	// The protocol's version.
	V int64 `json:"v"`
}

// An agent event, from `prompt` and when $AGENT_COMPOSE_RUNTIME_EVENTS is `neutral`.
// Otherwise Codex's own event, or for the others a piece of transcript. In each form, one
// that carries the agent's text has `kind: "text_delta"` and `text`.
//
// Only in AgentEventFrame.
type FrameEvent struct {
	// The number of this retry.
	// Only in Retry.
	Attempt *int64 `json:"attempt,omitempty"`

	// Its block within the model's message.
	// Only in TextDelta, ReasoningDelta.
	BlockIndex *int64 `json:"blockIndex,omitempty"`

	// Input tokens that were read from a cache.
	// Only in UsageEvent.
	CachedTokens *int64 `json:"cachedTokens,omitempty"`

	// Input tokens that were written to a cache.
	// Only in UsageEvent.
	CacheWriteTokens *int64 `json:"cacheWriteTokens,omitempty"`

	// The files that it changes.
	// Only in ToolCall.
	Changes *[]FileChange `json:"changes,omitempty"`

	// A short name for the cause.
	// Only in ErrorEvent.
	Code *string `json:"code,omitempty"`

	// The command line, if the tool runs one.
	// Only in ToolCall.
	Command *string `json:"command,omitempty"`

	// The cost in US dollars, where the provider gives one.
	// Only in UsageEvent.
	CostUsd *float64 `json:"costUsd,omitempty"`

	// Why it failed.
	// The failure, in `turn.failed`.
	// Only in ToolResult, CodexEvent.
	Error json.RawMessage `json:"error,omitempty"`

	// The command's exit code.
	// Only in ToolCall.
	ExitCode *int64 `json:"exitCode,omitempty"`

	// Names the call within its turn.
	// The `id` of its `tool_call`.
	// Only in ToolCall, ToolResult.
	ID *string `json:"id,omitempty"`

	// The tool's arguments.
	// Only in ToolCall.
	Input json.RawMessage `json:"input,omitempty"`

	// Input tokens that were neither read from nor written to a cache. The `usage` field counts
	// those too.
	// Only in UsageEvent.
	InputTokens *int64 `json:"inputTokens,omitempty"`

	// A message, a command or other work, in `item.started`, `item.updated` and
	// `item.completed`.
	// Only in CodexEvent.
	Item json.RawMessage `json:"item,omitempty"`

	// The tasks.
	// Only in Todo.
	Items *[]TodoItem `json:"items,omitempty"`

	// The event's kind.
	// Added by the runtime if the item holds new text of the agent's.
	// Present if the piece is the agent's own text.
	// See the constants FrameEventKind...
	Kind *string `json:"kind,omitempty"`

	// How many retries are allowed.
	// Only in Retry.
	MaxAttempts *int64 `json:"maxAttempts,omitempty"`

	// What went wrong.
	// What went wrong, in `error`.
	// Only in Retry, ErrorEvent, CodexEvent.
	Message *string `json:"message,omitempty"`

	// The model that was called.
	// Only in UsageEvent.
	Model *string `json:"model,omitempty"`

	// The provider's name for the tool.
	// Only in ToolCall.
	Name *string `json:"name,omitempty"`

	// Whether the tool succeeded.
	// Only in ToolResult.
	Ok *bool `json:"ok,omitempty"`

	// What the tool gave the model.
	// Only in ToolResult.
	Output *string `json:"output,omitempty"`

	// All output tokens, reasoning included.
	// Only in UsageEvent.
	OutputTokens *int64 `json:"outputTokens,omitempty"`

	// The `id` of the tool call that started the subagent, if a subagent made this call.
	// Only in ToolCall, ToolResult.
	ParentToolUseID *string `json:"parentToolUseId,omitempty"`

	// Whether that begins or has ended.
	// See the constants FrameEventPhase...
	// Only in Compaction.
	Phase *string `json:"phase,omitempty"`

	// See the constants Provider...
	// Only in TranscriptEvent.
	Provider *string `json:"provider,omitempty"`

	// The provider's own word for the reason.
	// Only in StepEnd.
	RawStopReason *string `json:"rawStopReason,omitempty"`

	// See the constants RetryReason...
	// Only in Retry.
	Reason *string `json:"reason,omitempty"`

	// The part of `outputTokens` that was reasoning.
	// Only in UsageEvent.
	ReasoningTokens *int64 `json:"reasoningTokens,omitempty"`

	// Whether trying again can help.
	// Only in ErrorEvent.
	Retryable *bool `json:"retryable,omitempty"`

	// What it covers: one call of the model, or all of them.
	// See the constants FrameEventScope...
	// Only in UsageEvent.
	Scope *string `json:"scope,omitempty"`

	// `fatal` ends the turn. After the others it may still succeed.
	// See the constants FrameEventSeverity...
	// Only in ErrorEvent.
	Severity *string `json:"severity,omitempty"`

	// See the constants ToolStatus...
	// Only in ToolCall.
	Status *string `json:"status,omitempty"`

	// The model call that it belongs to, counted from 1 in each launch of the provider's CLI.
	// Only in StepStart, StepEnd, TextDelta, ReasoningDelta, ToolCall, ToolResult, UsageEvent.
	Step *int64 `json:"step,omitempty"`

	// See the constants StopReason...
	// Only in StepEnd.
	StopReason *string `json:"stopReason,omitempty"`

	// The piece.
	// Added with `kind`: the new text.
	// Only in TextDelta, ReasoningDelta, CodexEvent, TranscriptEvent.
	Text *string `json:"text,omitempty"`

	// The thread, in `thread.started`.
	// Only in CodexEvent.
	ThreadID *string `json:"thread_id,omitempty"`

	// See the constants ToolKind...
	// Only in ToolCall.
	ToolKind *string `json:"toolKind,omitempty"`

	// Codex's name for it, such as `item.completed`.
	// The event's type.
	// Only in CodexEvent, TranscriptEvent.
	Type *string `json:"type,omitempty"`

	// Codex's token counts, in `turn.completed`.
	// Only in CodexEvent.
	Usage json.RawMessage `json:"usage,omitempty"`
}

// The second argument of agent(). Any other key causes a warning.
type AgentOptions struct {
	// Overrides --acp-command. Only for the provider `acp`.
	ACPCommand *string `json:"acpCommand,omitempty"`

	// A role. The agent is told its name, and with --roles gets the prompt, model and tools of
	// its file.
	AgentType *string `json:"agentType,omitempty"`

	// See the constants Effort...
	Effort *string `json:"effort,omitempty"`

	// Run in a detached git worktree of the workspace's HEAD.
	// See the constants AgentOptionsIsolation...
	Isolation *string `json:"isolation,omitempty"`

	// A stable name for the call, by which a resume finds its answer. Default: its position
	// among the calls of its branch.
	Key *string `json:"key,omitempty"`

	// Shown in events and reports. Default: `<phase> agent <key or number>`.
	Label *string `json:"label,omitempty"`

	// Overrides --model.
	Model *string `json:"model,omitempty"`

	// The call's phase, in place of the one that phase() set.
	Phase *string `json:"phase,omitempty"`

	// Overrides --provider.
	Provider *string `json:"provider,omitempty"`

	// The provider's CLI refuses every change to a file.
	ReadOnly *bool `json:"readOnly,omitempty"`

	// Overrides --retries.
	Retries *int64 `json:"retries,omitempty"`

	// A JSON Schema for the answer, which is then parsed and checked.
	Schema *map[string]interface{} `json:"schema,omitempty"`

	// Continue the conversation of this name. All its turns need the same provider and
	// `worktree`.
	Thread *string `json:"thread,omitempty"`

	// Fail the agent after this long, counted from its start, over all its tries.
	TimeoutMS *float64 `json:"timeoutMs,omitempty"`

	// Run in the git worktree of this name, which the run's steps share.
	Worktree *string `json:"worktree,omitempty"`
}

// The second argument of shell(). Any other key causes a warning.
type ShellOptions struct {
	// A stable name for the call, by which a resume finds its answer. Default: its position
	// among the calls of its branch.
	Key *string `json:"key,omitempty"`

	// Shown in events and reports. Default: the start of the command.
	Label *string `json:"label,omitempty"`

	// The call's phase, in place of the one that phase() set.
	Phase *string `json:"phase,omitempty"`

	// Stop the command after this long, and fail the call.
	TimeoutMS *float64 `json:"timeoutMs,omitempty"`

	// Run in the git worktree of this name, which the run's steps share.
	Worktree *string `json:"worktree,omitempty"`
}

// What shell() gives, and the `result` of its record.
type ShellResult struct {
	// The command's exit code; 1 if a signal killed it.
	ExitCode int64 `json:"exitCode"`

	// The first MiB of its standard error.
	Stderr string `json:"stderr"`

	// The first MiB of its standard output.
	Stdout string `json:"stdout"`

	// True if either was cut, and absent otherwise.
	Truncated *bool `json:"truncated,omitempty"`
}
