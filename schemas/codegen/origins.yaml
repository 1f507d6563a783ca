# Who brought each flag, field and name into the contract. Whatever is not listed here is ours.
# A key is a type, with its fields or flags. For a type or a `Type.field` that is a list of names, it has the names.

# chaitin/agent-compose at commit 2949b09.
original:
  ExecArgs: requestFile stateRoot workspace home
  PromptArgs: provider messageFile stateRoot workspace home model outputSchemaFile skill
  WorkflowArgs: scriptFile argsFile stateRoot workspace home provider model concurrency tokenBudget runId resumeRunId
  ErrorInfo: message name stack
  WorkflowStartEvent: type runId meta
  PhaseEvent: type runId title
  LogEvent: type runId message
  AgentStartEvent: type runId agent
  AgentCachedEvent: type runId agent
  AgentEndEvent: type runId agent
  WorkflowCompleteEvent: type runId status durationMs
  WorkflowErrorEvent: type runId status message
  AgentSummary: agentId invocationKey label phase provider
  StartedAgent: status
  CachedAgent: status
  EndedAgent: status
  RequestBase: args cwd env timeoutMs maxOutputBytes artifactDir home stateRoot runtimeRoot
  ProgramRequest: mode command
  ShellRequest: mode script
  McpConfig: mcp_servers
  LocalServer: type command args env cwd
  RemoteServer: type transport url headers
  McpValue: value secret
  Skill: name description
  SystemContext: defaultStateRoot defaultWorkspace defaultHome runtimeFolder systemPromptPath identityHeading
    mpiCatalogPath mpiResourcesPath mpiHeading mpiIntroduction skillsPath skillFile skillsHeading skillLine
    skillDescriptionLimit labelLine phaseLine agentTypeLine isolationLine mcpConfigPath providerStatePath
    readyFileVariable
  AgentResult: provider threadId stopReason finalText finalTextSource transcript stderr
  CommandResult: stdout stderr output exitCode success cancelled stdoutTruncated stderrTruncated outputTruncated
    artifacts
  Artifacts: stdout stderr output request result
  Markers: agentResult workflowResult commandResult workflowEvent warning
  CompletedWorkflow: runId status meta result phases logs agents agentCount durationMs
  FailedWorkflow: runId status meta error phases logs agents durationMs
  RecordBase: schemaVersion agentId invocationKey index inputHash label phase provider model effort agentType isolation
    promptPreview providerSessionId worktreePath gitStatus worktreeHead startedAt
  PendingRecord: status
  SucceededRecord: status result completedAt durationMs
  FailedRecord: status error completedAt durationMs
  NestedRunBase: schemaVersion nestedId invocationKey meta argsHash scriptHash startedAt
  RunningNestedRun: status
  CompletedNestedRun: status result completedAt durationMs
  FailedNestedRun: status error completedAt durationMs
  ThreadState: provider threadId updatedAt systemContextHash systemContextHashVersion
  LegacyThreadState: sessionId
  RunBase: schemaVersion runId resumedFrom meta argsHash scriptHash phases logs agentCount startedAt
  RunningRun: status
  CompletedRun: status result completedAt durationMs
  FailedRun: status error completedAt durationMs
  StartFrame: v seq type provider stateRoot workspace home model outputSchemaFile
  CommandStartFrame: v seq type mode request artifactDir stateRoot workspace home
  CommandFrame: v seq type request artifactDir stateRoot workspace home
  MessageFrame: v seq type message
  TextFrame: v seq type text
  CloseFrame: v seq type
  StartedFrame: v seq type provider threadId
  CommandStartedFrame: v seq type mode
  AgentEventFrame: v seq type event
  TurnCompletedFrame: v seq type provider threadId finalText finalTextSource stopReason
  ChunkFrame: v seq type text
  MergedChunkFrame: v seq type source text
  AgentResultFrame: v seq type
  CommandResultFrame: v seq type
  EmptyResultFrame: v seq type stopReason
  ErrorFrame: v seq type code message inputSeq provider
  TranscriptEvent: type provider text
  AgentOptions: key label phase schema provider model effort isolation agentType timeoutMs
  WorkflowMeta: name description whenToUse phases
  PlannedPhase: title detail model
  CodexEvent: type thread_id item usage error message
  Provider: codex claude gemini opencode pi
  StepProvider: codex claude gemini opencode pi
  ErrorFrame.code: runtime_stream_error unsupported_provider

# What its host sends or reads in later commits.
later host:
  StepStart: kind step
  StepEnd: kind step stopReason rawStopReason
  TextDelta: kind text step blockIndex
  ReasoningDelta: kind text step blockIndex
  ToolCall: kind id name toolKind status input command exitCode changes step parentToolUseId
  ToolResult: kind id ok output error step parentToolUseId
  Todo: kind items
  UsageEvent: kind scope inputTokens outputTokens reasoningTokens cachedTokens cacheWriteTokens costUsd model step
  Retry: kind reason attempt maxAttempts message
  Compaction: kind phase
  ErrorEvent: kind severity message code retryable
  FileChange: path kind
  TodoItem: text completed
  StartFrame: skills effort
  TurnCompletedFrame: transcript stderr
  TranscriptEvent: kind
  CodexEvent: kind text
  ErrorFrame.code: prompt_failed
  SystemContext: outputVariable resolvedModelVariable
