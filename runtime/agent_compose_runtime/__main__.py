from agent_compose_runtime.cli.main import run

run()
