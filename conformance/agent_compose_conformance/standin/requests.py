"""What a provider was asked, whichever of its CLI's channels carried it.

Each reader yields one request a turn. Cases judge these requests, never the spelling of argv.
"""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from itertools import pairwise

from agent_compose_conformance.standin.arguments import Arguments, RefusalError

TYPE_CHECKING = False  # Importing typing would add a tenth to a stand-in's start-up.
if TYPE_CHECKING:
    from typing import Any

    Request = dict[str, Any]


def _request(**fields: object) -> "Request":
    unset: Request = {"system": "", "model": "", "effort": "", "thread": "", "schema": None}
    unset |= {"servers": {}, "serverFileModes": [], "skills": [], "cwd": os.getcwd()}
    return unset | fields


def _stdin() -> str:
    return sys.stdin.buffer.read().decode(errors="replace")


def _text(path: str) -> str:
    with open(path, encoding="utf-8", newline="") as file:
        return file.read()


def _mode(path: str) -> str:
    return f"{os.stat(path).st_mode & 0o777:04o}"


def _in_home(*parts: str) -> str:
    return os.path.join(os.environ.get("HOME", ""), *parts)


def _settings(source: str) -> "Request":
    """Read inline JSON or a JSON file, with the comments and final commas these CLIs allow."""
    inline = source.lstrip().startswith("{")
    if not inline and not os.path.isfile(source):
        return {}
    extras = r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/|,(?=\s*[}\]])'
    text = source if inline else _text(source)
    settings: Request = json.loads(re.sub(extras, lambda m: m[1] or "", text, flags=re.S))
    return settings


def _servers(sources: list[str], key: str) -> "Request":
    servers: Request = {}
    modes = []
    for source in sources:
        found = _settings(source).get(key) or {}
        servers |= found
        if found and os.path.isfile(source):
            modes.append(_mode(source))
    return {"servers": servers, "serverFileModes": modes}


def _require(condition: bool, what: str) -> None:
    if not condition:
        raise RefusalError(f"stand-in: the real CLI prints no events without {what}", 2)


def _codex_config(args: Arguments) -> "Request":
    import tomllib

    config: Request = {}
    if profile := args.last("--profile"):
        folder = os.environ.get("CODEX_HOME") or _in_home(".codex")
        config = tomllib.loads(_text(os.path.join(folder, f"{profile}.config.toml")))
    for override in args.every("--config"):
        key, _, value = override.partition("=")
        try:
            config[key] = tomllib.loads(f"value = {value}")["value"]
        except tomllib.TOMLDecodeError:
            config[key] = value  # Codex silently takes what is not TOML as raw text.
    return config


def codex(argv: list[str]) -> "Iterator[Request]":
    args = Arguments(
        argv,
        "--config --model --sandbox --cd --add-dir --output-schema --profile --color "
        "--output-last-message --ask-for-approval --enable --disable --local-provider",
        {"-c": "--config", "-m": "--model", "-s": "--sandbox", "-C": "--cd", "-p": "--profile"}
        | {"-o": "--output-last-message", "-a": "--ask-for-approval"},
    )
    _require(args.words[:1] in (["exec"], ["e"]), "exec")
    _require(args.has("--json", "--experimental-json"), "--json")
    words, thread = args.words[1:], ""
    if words[:1] == ["resume"]:
        thread, words = words[1], words[2:]
    prompt = _stdin() if words in ([], ["-"]) else words[0]
    if not prompt:
        raise RefusalError("No prompt provided via stdin.")
    config = _codex_config(args)
    sandbox = args.last("--sandbox") or config.get("sandbox_mode")
    approval = args.last("--ask-for-approval") or config.get("approval_policy")
    schema_file = args.last("--output-schema")
    yield _request(
        prompt=prompt,
        system=config.get("developer_instructions", ""),
        model=args.last("--model") or config.get("model", ""),
        effort=config.get("model_reasoning_effort", ""),
        thread=thread,
        schema=json.loads(_text(schema_file)) if schema_file else None,
        cwd=os.path.abspath(args.last("--cd")),
        folders=args.every("--add-dir"),
        unattended=args.has("--dangerously-bypass-approvals-and-sandbox", "--yolo")
        or (sandbox == "danger-full-access" and approval == "never" and args.has("--skip-git-repo-check")),
    )


def _claude_turns(args: Arguments, setup: "Request") -> Iterator[str]:
    """Yield each user message, and put the initialize request into `setup`."""
    if args.last("--input-format") != "stream-json":
        yield args.words[0] if args.words else _stdin()
        return
    for line in sys.stdin.buffer:
        frame = json.loads(line) if line.strip() else {}
        if frame.get("type") == "control_request":
            setup |= frame["request"]
            response = {"subtype": "success", "request_id": frame["request_id"], "response": {}}
            print(json.dumps({"type": "control_response", "response": response}), flush=True)
        elif frame.get("type") == "user":
            content = frame["message"]["content"]
            yield content if isinstance(content, str) else "".join(b["text"] for b in content)


def claude(argv: list[str]) -> "Iterator[Request]":
    args = Arguments(
        argv,
        "--output-format --input-format --effort --model --json-schema --resume --settings "
        "--setting-sources --permission-mode --append-system-prompt --append-system-prompt-file "
        "--system-prompt --system-prompt-file --system-prompt-snapshot --agent --agents --debug-file "
        "--fallback-model --max-budget-usd --max-thinking-tokens --max-turns --name --permission-prompt-tool "
        "--plugin-dir --session-id --thinking",
        {"-r": "--resume", "-n": "--name", "--allowed-tools": "--allowedTools"},
        listed="--add-dir --allowedTools --mcp-config --tools --betas --disallowedTools --disallowed-tools",
    )
    _require(args.last("--output-format") == "stream-json", "--output-format stream-json")
    system = args.last("--append-system-prompt")
    if system_file := args.last("--append-system-prompt-file"):
        system = _text(system_file)
    allowed_skills = re.findall(r"Skill\((.*?)\)", ",".join(args.every("--allowedTools")))
    bypasses = args.last("--permission-mode") == "bypassPermissions"
    bypasses &= args.has("--allow-dangerously-skip-permissions")
    setup: Request = {}
    for prompt in _claude_turns(args, setup):
        yield _request(
            prompt=prompt,
            system=setup.get("appendSystemPrompt", system),
            model=args.last("--model"),
            effort=args.last("--effort"),
            thread=args.last("--resume"),
            schema=setup.get("jsonSchema", json.loads(args.last("--json-schema") or "null")),
            skills=setup.get("skills", allowed_skills),
            folders=args.every("--add-dir"),
            settingSources=args.last("--setting-sources"),
            onlyGivenServers=args.has("--strict-mcp-config"),
            partialMessages=args.has("--include-partial-messages"),
            keepsFirstSystemPrompt=setup.get("systemPromptSnapshot") is not False
            and args.last("--system-prompt-snapshot") != "off",
            unattended=args.has("--dangerously-skip-permissions") or bypasses,
            tools=",".join(args.every("--tools")),
            replacesSystemPrompt="systemPrompt" in setup or args.has("--system-prompt", "--system-prompt-file"),
            **_servers(args.every("--mcp-config"), "mcpServers"),
        )


def gemini(argv: list[str]) -> "Iterator[Request]":
    args = Arguments(
        argv,
        "--prompt --model --output-format --approval-mode --resume --include-directories --policy --admin-policy "
        "--allowed-mcp-server-names --allowed-tools --extensions --session-id",
        {"-p": "--prompt", "-m": "--model", "-o": "--output-format", "-r": "--resume", "-e": "--extensions"},
    )
    if any(a in ("-p", "--prompt") and b[:1] == "-" for a, b in pairwise(argv)):
        raise RefusalError("Not enough arguments following: p")
    _require(args.last("--output-format") == "stream-json", "--output-format stream-json")
    parts = [_stdin(), args.last("--prompt") or " ".join(args.words)]
    home = os.environ.get("GEMINI_CLI_HOME") or _in_home()
    settings = [os.path.join(home, ".gemini", "settings.json"), ".gemini/settings.json"]
    settings.append(os.environ.get("GEMINI_CLI_SYSTEM_SETTINGS_PATH", ""))
    levels = re.findall(r'"thinkingLevel": "(\w+)"', json.dumps([_settings(path) for path in settings]))
    yield _request(
        prompt="\n\n".join(filter(None, parts)),
        effort=levels[-1].lower() if levels else "",
        model=args.last("--model"),
        thread=args.last("--resume"),
        trusted=args.has("--skip-trust") or os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") == "true",
        unattended=args.last("--approval-mode") == "yolo" or args.has("--yolo", "-y"),
        **_servers(settings, "mcpServers"),
    )


def opencode(argv: list[str]) -> "Iterator[Request]":
    args = Arguments(
        argv,
        "--format --dir --model --session --title --agent --variant --log-level --port",
        {"-m": "--model", "-s": "--session"},
    )
    _require(args.words[:1] == ["run"] and args.last("--format") == "json", "run --format json")
    sources = [_in_home(".config", "opencode", f"opencode.{end}") for end in ("json", "jsonc")]
    sources += [os.environ.get(f"OPENCODE_CONFIG{end}", "") for end in ("", "_CONTENT")]
    configs = [_settings(source) for source in sources]
    words = args.words[1:]
    yield _request(
        prompt="\n".join(filter(None, [" ".join(words), _stdin()])),
        quoted=any(" " in word for word in words),  # The CLI wraps such a word in quotes.
        system="\n\n".join(_text(path) for c in configs for path in c.get("instructions", [])),
        model=args.last("--model"),
        effort=args.last("--variant"),
        thread=args.last("--session"),
        skills=[path for c in configs for path in c.get("skills", {}).get("paths", [])],
        cwd=os.path.abspath(args.last("--dir")),
        unattended=args.has("--dangerously-skip-permissions", "--auto"),
        **_servers(sources, "mcp"),
    )


def pi(argv: list[str]) -> "Iterator[Request]":
    args = Arguments(
        argv,
        "--mode --session-dir --session-id --session --model --provider --append-system-prompt "
        "--skill --extension --mcp-config --thinking --tools --api-key --name --models --exclude-tools "
        "--prompt-template --theme",
        {"-e": "--extension", "-ne": "--no-extensions", "-ns": "--no-skills"}
        | {"-t": "--tools", "-xt": "--exclude-tools", "-n": "--name"}
        | {"-np": "--no-prompt-templates", "-nc": "--no-context-files"},
    )
    _require(args.last("--mode") == "json", "--mode json")
    for word in args.words:
        if word.startswith("@") and not os.path.exists(word[1:]):
            raise RefusalError(f"Error: File not found: {os.path.abspath(word[1:])}")
    system = args.last("--append-system-prompt")
    discovery = ("extensions", "skills", "prompt-templates", "themes", "context-files")
    yield _request(
        prompt=_stdin().strip() + " ".join(args.words),
        system=_text(system) if os.path.isfile(system) else system,
        model="/".join(filter(None, [args.last("--provider"), args.last("--model")])),
        effort=args.last("--thinking"),
        thread=args.last("--session-id") or args.last("--session"),
        skills=args.every("--skill"),
        extensions=args.every("--extension"),
        sessionFolder=args.last("--session-dir"),
        discovers=[kind for kind in discovery if not args.has(f"--no-{kind}")],
        loadsProjectFiles=not args.has("--no-approve", "-na"),
        tools=args.last("--tools"),
        offline=args.has("--offline"),
        systemFileMode=_mode(system) if os.path.isfile(system) else "",
        serverSettings=_settings(args.last("--mcp-config")).get("settings"),
        **_servers(args.every("--mcp-config"), "mcpServers"),
    )


READERS: "dict[str, Callable[[list[str]], Iterator[Request]]]" = {
    reader.__name__: reader for reader in (codex, claude, gemini, opencode, pi)
}
