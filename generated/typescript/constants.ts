// Generated from schemas/ by `tox -e generate`. Do not edit.

/** The contract's version. The first number rises with a change that breaks a host, and the second with an addition. */
export const ContractVersion = "1.1";
/** Starts the one stdout line of `prompt`. */
export const AgentResultMarker = "__AGENT_RESULT__";
/** Starts the one stdout line of `workflow`. */
export const WorkflowResultMarker = "__WORKFLOW_RESULT__";
/** Follows the command's own output on the stdout of `exec`, mid-line if that has no final newline. */
export const CommandResultMarker = "__COMMAND_RESULT__";
/** Starts each event line on the stderr of `workflow`. */
export const WorkflowEventMarker = "__WORKFLOW_EVENT__";
/** Starts a warning on stderr. Plain text follows. */
export const WarningMarker = "[agent-compose-runtime] warning: ";
