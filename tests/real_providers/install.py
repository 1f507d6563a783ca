"""Install the five provider CLIs, Qwen Code, and a Node to run them on, from npm into $PROVIDER_CLI_DIR.

The versions are those that the runtime names as tested, or with PROVIDER_CLI_VERSIONS=latest the
newest ones. What is already there at the right version is left alone.
"""

import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from agent_compose_runtime.providers import cli_profiles

# Pi needs 22.19 or later. This release is on npm for both x64 and arm64.
NODE_VERSION = "22.21.0"
# The guest image's MCP client for Pi.
PI_MCP_ADAPTER = ("pi-mcp-adapter", "2.11.0")
# An ACP agent that is none of the five.
QWEN = ("@qwen-code/qwen-code", "0.24.4")
ARCHITECTURES = {"x86_64": "x64", "aarch64": "arm64", "arm64": "arm64"}

# What to link, where it is not npm's own launcher. No install script is run, so the launchers of
# Claude and OpenCode stay stubs; these are the programs that their scripts would put in place.
PROGRAMS = {
    "claude": "@anthropic-ai/claude-code-{platform}/claude",
    "opencode": "opencode-{platform}/bin/opencode",
    "node": "node-{platform}/bin/node",
    "pi-mcp-adapter": "pi-mcp-adapter",
}


def cli_dir():
    folder = os.environ.get("PROVIDER_CLI_DIR")
    if not folder:
        sys.exit("PROVIDER_CLI_DIR must name the folder for the provider CLIs (tox sets it)")
    return Path(folder).absolute()


def npm_platform():
    if platform.machine() not in ARCHITECTURES:
        sys.exit(f"the provider CLIs are not built for {platform.machine()}")
    return f"{sys.platform}-{ARCHITECTURES[platform.machine()]}"


def npm(*arguments):
    if shutil.which("npm") is None:
        sys.exit("npm is needed to install the provider CLIs, and is not on PATH")
    done = subprocess.run(["npm", *arguments], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"npm {' '.join(arguments)} failed:\n{done.stderr}")
    return done.stdout.strip()


def installed_version(root, name):
    """The version behind `root/bin/name`, or None. The link is made last, so it marks success."""
    if not (root / "bin" / name).exists():
        return None
    [version] = json.loads((root / name / "package.json").read_text())["dependencies"].values()
    return version


def install(root, name, package, version):
    if installed_version(root, name) == version:
        print(f"{name} {version} is installed", flush=True)
        return
    print(f"installing {name} {version}", flush=True)
    link, prefix = root / "bin" / name, root / name
    link.unlink(missing_ok=True)
    shutil.rmtree(prefix, ignore_errors=True)
    prefix.mkdir(parents=True)
    (prefix / "package.json").write_text(json.dumps({"dependencies": {package: version}}))
    npm("install", f"--prefix={prefix}", "--ignore-scripts", "--no-package-lock", "--no-audit")

    relative = PROGRAMS.get(name, f".bin/{name}").format(platform=npm_platform())
    program = prefix / "node_modules" / relative
    if not program.exists():
        sys.exit(f"{package}@{version} did not bring {program}")
    link.parent.mkdir(exist_ok=True)
    link.symlink_to(program)


def main():
    choice = os.environ.get("PROVIDER_CLI_VERSIONS") or "tested"
    if choice not in ("tested", "latest"):
        sys.exit(f"PROVIDER_CLI_VERSIONS must be tested or latest, not {choice}")
    root = cli_dir()
    install(root, "node", f"node-{npm_platform()}", NODE_VERSION)
    install(root, "pi-mcp-adapter", *PI_MCP_ADAPTER)
    clis = {cli.name: (cli.npm_package, cli.tested_version) for cli in cli_profiles()}
    for name, (package, tested) in (clis | {"qwen": QWEN}).items():
        install(root, name, package, npm("view", package, "version") if choice == "latest" else tested)


if __name__ == "__main__":
    main()
