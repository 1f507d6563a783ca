"""How an ACP agent is started. All that it is asked goes through the protocol, and so through the reader."""

from agent_compose_runtime.providers.answer_tool import SERVER, answer_server
from agent_compose_runtime.providers.launch import LaunchPlan, LaunchSetup, TurnRequest, withheld_servers


def plan(request: TurnRequest, setup: LaunchSetup) -> LaunchPlan:
    warnings = withheld_servers(list(request.mcp_servers)) if request.read_only else []
    plain = LaunchPlan([], setup.environment, "", request.roots.workspace, warnings=warnings)
    if request.schema is None:
        return plain
    # The protocol lets an agent leave a tool's input out of its events, and Gemini does.
    answer_file = setup.scratch / "answer.json"
    server, files = answer_server(request.schema, setup.scratch, answer_file)
    return plain._replace(files=files, own_servers={SERVER: server}, answer_file=answer_file)
