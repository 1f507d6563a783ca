// Code generated from schemas/ by `tox -e generate`. DO NOT EDIT.

package contract

// The contract's version. The first number rises with a change that breaks a host, and the second with an addition.
const ContractVersion = "1.1"

// Starts the one stdout line of `prompt`.
const AgentResultMarker = "__AGENT_RESULT__"

// Starts the one stdout line of `workflow`.
const WorkflowResultMarker = "__WORKFLOW_RESULT__"

// Follows the command's own output on the stdout of `exec`, mid-line if that has no final newline.
const CommandResultMarker = "__COMMAND_RESULT__"

// Starts each event line on the stderr of `workflow`.
const WorkflowEventMarker = "__WORKFLOW_EVENT__"

// Starts a warning on stderr. Plain text follows.
const WarningMarker = "[agent-compose-runtime] warning: "

const AgentActivityTypePrompt = "prompt"
const AgentActivityTypeEvent = "event"
const AgentActivityTypeRejectedAnswer = "rejected_answer"
const AgentActivityTypeCut = "cut"

const AgentEventKindStepStart = "step_start"
const AgentEventKindStepEnd = "step_end"
const AgentEventKindTextDelta = "text_delta"
const AgentEventKindReasoningDelta = "reasoning_delta"
const AgentEventKindToolCall = "tool_call"
const AgentEventKindToolResult = "tool_result"
const AgentEventKindTodo = "todo"
const AgentEventKindUsage = "usage"
const AgentEventKindRetry = "retry"
const AgentEventKindCompaction = "compaction"
const AgentEventKindError = "error"

const AgentEventPhaseStart = "start"
const AgentEventPhaseEnd = "end"

const AgentEventScopeStep = "step"
const AgentEventScopeTurn = "turn"
const AgentEventScopeRun = "run"

const AgentEventSeverityWarning = "warning"
const AgentEventSeverityError = "error"
const AgentEventSeverityFatal = "fatal"

const AgentOptionsIsolationWorktree = "worktree"

const AgentRecordEffortLow = "low"
const AgentRecordEffortMedium = "medium"
const AgentRecordEffortHigh = "high"
const AgentRecordEffortXhigh = "xhigh"
const AgentRecordEffortMax = "max"

const AgentRecordIsolationWorktree = "worktree"

const AgentRecordStatusQueued = "queued"
const AgentRecordStatusRunning = "running"
const AgentRecordStatusInterrupted = "interrupted"
const AgentRecordStatusDone = "done"
const AgentRecordStatusCached = "cached"
const AgentRecordStatusError = "error"
const AgentRecordStatusSkipped = "skipped"

const AgentSummaryStatusRunning = "running"
const AgentSummaryStatusCached = "cached"
const AgentSummaryStatusDone = "done"
const AgentSummaryStatusError = "error"
const AgentSummaryStatusSkipped = "skipped"

const EffortLow = "low"
const EffortMedium = "medium"
const EffortHigh = "high"
const EffortXhigh = "xhigh"
const EffortMax = "max"

const ExecRequestModeExec = "exec"
const ExecRequestModeShell = "shell"

const FailureKindTransient = "transient"
const FailureKindAuthentication = "authentication"
const FailureKindQuota = "quota"
const FailureKindInvalidAnswer = "invalid_answer"
const FailureKindOther = "other"

const FileChangeKindAdd = "add"
const FileChangeKindDelete = "delete"
const FileChangeKindUpdate = "update"

const FinalTextSourceProviderMessage = "provider_message"
const FinalTextSourceTranscriptFallback = "transcript_fallback"
const FinalTextSourceNone = "none"

const FrameEventKindStepStart = "step_start"
const FrameEventKindStepEnd = "step_end"
const FrameEventKindTextDelta = "text_delta"
const FrameEventKindReasoningDelta = "reasoning_delta"
const FrameEventKindToolCall = "tool_call"
const FrameEventKindToolResult = "tool_result"
const FrameEventKindTodo = "todo"
const FrameEventKindUsage = "usage"
const FrameEventKindRetry = "retry"
const FrameEventKindCompaction = "compaction"
const FrameEventKindError = "error"

const FrameEventPhaseStart = "start"
const FrameEventPhaseEnd = "end"

const FrameEventScopeStep = "step"
const FrameEventScopeTurn = "turn"
const FrameEventScopeRun = "run"

const FrameEventSeverityWarning = "warning"
const FrameEventSeverityError = "error"
const FrameEventSeverityFatal = "fatal"

const InputFrameModeCommand = "command"

const InputFrameTypeStart = "start"
const InputFrameTypeCommand = "command"
const InputFrameTypeHumanMessage = "human_message"
const InputFrameTypeCancel = "cancel"
const InputFrameTypeEof = "eof"

const McpServerTransportSse = "sse"
const McpServerTransportHttp = "http"

const McpServerTypeLocal = "local"
const McpServerTypeRemote = "remote"

const NestedRunStatusRunning = "running"
const NestedRunStatusCompleted = "completed"
const NestedRunStatusFailed = "failed"
const NestedRunStatusAborted = "aborted"

const OutputFrameCodeRuntimeStreamError = "runtime_stream_error"
const OutputFrameCodeUnsupportedProvider = "unsupported_provider"
const OutputFrameCodePromptFailed = "prompt_failed"

const OutputFrameModeCommand = "command"

const OutputFrameSourceStdout = "stdout"
const OutputFrameSourceStderr = "stderr"

const OutputFrameTypeStarted = "started"
const OutputFrameTypeAgentEvent = "agent_event"
const OutputFrameTypeAgentTurnCompleted = "agent_turn_completed"
const OutputFrameTypeStdout = "stdout"
const OutputFrameTypeStderr = "stderr"
const OutputFrameTypeOutput = "output"
const OutputFrameTypeResult = "result"
const OutputFrameTypeError = "error"

const ProviderCodex = "codex"
const ProviderClaude = "claude"
const ProviderGemini = "gemini"
const ProviderOpencode = "opencode"
const ProviderPi = "pi"
const ProviderAcp = "acp"

const ProviderStateThreadStatusUnanswered = "unanswered"
const ProviderStateThreadStatusRefused = "refused"

const RetryReasonRateLimit = "rate_limit"
const RetryReasonOverloaded = "overloaded"
const RetryReasonNetwork = "network"
const RetryReasonOther = "other"

const RunStateRunning = "running"
const RunStateInterrupted = "interrupted"
const RunStateUnfinished = "unfinished"
const RunStateCompleted = "completed"
const RunStateFailed = "failed"
const RunStateAborted = "aborted"

const RunStatusRunning = "running"
const RunStatusCompleted = "completed"
const RunStatusFailed = "failed"
const RunStatusAborted = "aborted"

const StepProviderCodex = "codex"
const StepProviderClaude = "claude"
const StepProviderGemini = "gemini"
const StepProviderOpencode = "opencode"
const StepProviderPi = "pi"
const StepProviderAcp = "acp"
const StepProviderShell = "shell"

const StopReasonStop = "stop"
const StopReasonToolUse = "tool_use"
const StopReasonMaxTokens = "max_tokens"
const StopReasonCancelled = "cancelled"
const StopReasonError = "error"

const SubjectGit = "git"
const SubjectStateRoot = "state root"
const SubjectWorkspace = "workspace"
const SubjectIdentity = "identity"
const SubjectMPICatalog = "MPI catalog"
const SubjectMCPConfig = "MCP config"
const SubjectSkill = "skill"
const SubjectResumeState = "resume state"
const SubjectACPAgent = "ACP agent"

const ToolKindRead = "read"
const ToolKindEdit = "edit"
const ToolKindDelete = "delete"
const ToolKindMove = "move"
const ToolKindSearch = "search"
const ToolKindExecute = "execute"
const ToolKindThink = "think"
const ToolKindFetch = "fetch"
const ToolKindOther = "other"

const ToolStatusPending = "pending"
const ToolStatusInProgress = "in_progress"
const ToolStatusCompleted = "completed"
const ToolStatusFailed = "failed"

const VerdictOk = "ok"
const VerdictAbsent = "absent"
const VerdictWarning = "warning"
const VerdictError = "error"

const WorkflowEventStatusCompleted = "completed"
const WorkflowEventStatusFailed = "failed"
const WorkflowEventStatusAborted = "aborted"

const WorkflowEventTypeWorkflowStart = "workflow_start"
const WorkflowEventTypePhase = "phase"
const WorkflowEventTypeLog = "log"
const WorkflowEventTypeAgentStart = "agent_start"
const WorkflowEventTypeAgentCached = "agent_cached"
const WorkflowEventTypeAgentEnd = "agent_end"
const WorkflowEventTypeWorkflowComplete = "workflow_complete"
const WorkflowEventTypeWorkflowError = "workflow_error"

const WorkflowResultStatusCompleted = "completed"
const WorkflowResultStatusFailed = "failed"
const WorkflowResultStatusAborted = "aborted"
