"""Workflow scripts: checking them, and running them in an embedded JavaScript engine.

This package does no I/O. A script's effects are messages, which the host answers.
"""

from agent_compose_runtime.workflow.script.compiler import Script, compile_script
from agent_compose_runtime.workflow.script.dialects import Dialect
from agent_compose_runtime.workflow.script.engine import Engine
from agent_compose_runtime.workflow.script.errors import ScriptError
from agent_compose_runtime.workflow.script.limits import MAX_SCRIPT_BYTES
from agent_compose_runtime.workflow.script.messages import (
    AgentCall,
    Console,
    Failed,
    Failure,
    Finished,
    Idle,
    Log,
    Message,
    Phase,
    ScriptWarning,
    WorkflowCall,
    WorkflowEntered,
    WorkflowLeft,
)

__all__ = [
    "MAX_SCRIPT_BYTES",
    "AgentCall",
    "Console",
    "Dialect",
    "Engine",
    "Failed",
    "Failure",
    "Finished",
    "Idle",
    "Log",
    "Message",
    "Phase",
    "Script",
    "ScriptError",
    "ScriptWarning",
    "WorkflowCall",
    "WorkflowEntered",
    "WorkflowLeft",
    "compile_script",
]
