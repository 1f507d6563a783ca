"""What points each CLI at the loopback model, with a dummy key, and no telemetry or updates.

Each function gives the files to put in a scratch home, and the environment.
"""

import json

from model_apis import Answer

KEY = "dummy"


def codex(url):
    config = f"""\
model_provider = "loopback"
model = "first"
check_for_update_on_startup = false
[model_providers.loopback]
name = "loopback"
base_url = "{url}/v1"
env_key = "LOOPBACK_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
[analytics]
enabled = false
[features]
plugins = false
remote_plugin = false
unbounded_connection_retries = false
"""
    return {".codex/config.toml": config}, {"LOOPBACK_KEY": KEY}


def claude(url):
    return {}, {
        "ANTHROPIC_BASE_URL": url,
        "ANTHROPIC_API_KEY": KEY,
        "CLAUDE_CODE_MAX_RETRIES": "0",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_AUTOUPDATER": "1",
        "DISABLE_TELEMETRY": "1",
        # Newer versions offer an MCP tool only after the model has searched for it.
        "ENABLE_TOOL_SEARCH": "false",
        # Otherwise it goes on without an MCP server that is slow to start.
        "MCP_CONNECTION_NONBLOCKING": "false",
        "MCP_CONNECT_TIMEOUT_MS": "120000",
    }


def gemini(url):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "telemetry": {"enabled": False},
        "general": {
            "enableAutoUpdate": False,
            "enableAutoUpdateNotification": False,
            "maxAttempts": 1,
        },
        # With no model named, an extra call comes first to choose one.
        "model": {"name": "gemini-2.5-pro"},
    }
    environment = {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": url}
    return {".gemini/settings.json": json.dumps(settings)}, environment


def opencode(url):
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1", "apiKey": KEY},
        "models": {"first": {"cost": {"input": 1, "output": 2}}, "second": {"reasoning": True}},
    }
    config = {
        "autoupdate": False,
        "share": "disabled",
        "model": "loopback/first",
        "enabled_providers": ["loopback"],
        "provider": {"loopback": provider},
    }
    return {".config/opencode/opencode.json": json.dumps(config)}, {
        "OPENCODE_DISABLE_AUTOUPDATE": "true",
        "OPENCODE_DISABLE_MODELS_FETCH": "1",
        # It installs a plugin package in the background.
        "npm_config_offline": "true",
    }


def pi(url):
    cost = {"input": 1, "output": 2, "cacheRead": 0, "cacheWrite": 0}
    provider = {
        "baseUrl": f"{url}/v1",
        "apiKey": KEY,
        "api": "openai-completions",
        "models": [{"id": "first", "cost": cost}, {"id": "second", "reasoning": True}],
    }
    return {
        ".pi/agent/models.json": json.dumps({"providers": {"agent-compose": provider}}),
        ".pi/agent/settings.json": json.dumps({"retry": {"enabled": False}}),
    }, {"PI_OFFLINE": "1", "PI_SKIP_VERSION_CHECK": "1", "PI_TELEMETRY": "0"}


def qwen(url):
    settings = {
        "security": {"auth": {"selectedType": "openai"}},
        "privacy": {"usageStatisticsEnabled": False},
        "telemetry": {"enabled": False},
        "general": {"enableAutoUpdate": False},
        # Its suggestions, its memory and its default way to approve a tool make model calls of their own.
        "ui": {"enableFollowupSuggestions": False},
        "memory": {"enableManagedAutoMemory": False},
        "tools": {"approvalMode": "auto-edit"},
    }
    environment = {"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": f"{url}/v1", "OPENAI_MODEL": "first"}
    # Otherwise it asks the model while its MCP servers are still starting.
    environment["QWEN_CODE_LEGACY_MCP_BLOCKING"] = "1"
    return {".qwen/settings.json": json.dumps(settings)}, environment


SETTINGS = {cli.__name__: cli for cli in (codex, claude, gemini, opencode, pi)}
#: CLIs that the runtime reaches only as the provider `acp`.
ACP_SETTINGS = {"qwen": qwen}

SHELL_TOOLS = {
    "codex": "exec_command",
    "claude": "Bash",
    "gemini": "run_shell_command",
    "opencode": "bash",
    "pi": "bash",
    "qwen": "run_shell_command",
}


def shell_call(provider, command, text=""):
    """The answer that makes this provider's CLI run a shell command."""
    arguments = {"cmd": command, "login": False} if provider == "codex" else {"command": command}
    return Answer(text, SHELL_TOOLS[provider], arguments)
