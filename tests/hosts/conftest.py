"""These tests need Go, and the Node packages that the generator installs: `tox -e hosts`."""

import os
import subprocess

import pytest

from agent_compose_conformance.schemas.bundles import write_bundles
from support.contract import EXAMPLES
from support.mutations import changed
from support.real_messages import RealMessages
from support.sandbox import ROOT, Sandbox


class Project:
    """A host's project, outside the checkout."""

    def __init__(self, folder, go_cache):
        self.folder = folder
        self._env = {"PATH": os.environ["PATH"], "HOME": str(folder), "GOCACHE": str(go_cache)}
        self._env |= {"GOPROXY": "off", "GOTOOLCHAIN": "local", "CGO_ENABLED": "0"}
        (folder / "node_modules").symlink_to(ROOT / "schemas/codegen/node/node_modules")
        self.write("package.json", '{"type": "module"}')
        write_bundles(folder / "bundled")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def attempt(self, *command, stdin=""):
        return subprocess.run(
            command, cwd=self.folder, env=self._env, input=stdin, capture_output=True, encoding="utf-8"
        )

    def run(self, *command, stdin=""):
        process = self.attempt(*command, stdin=stdin)
        assert (process.returncode, process.stderr) == (0, ""), process.stdout
        return process.stdout

    def write_example(self, name, language):
        """The page's example in that language. It reads `stdout.txt`."""
        page = (ROOT / "docs/host-validation.md").read_text(encoding="utf-8")
        self.write(name, page.partition(f"```{language}\n")[2].partition("```")[0])


@pytest.fixture
def project(tmp_path, tmp_path_factory, real):
    project = Project(tmp_path, tmp_path_factory.getbasetemp() / "go-cache")
    project.write("stdout.txt", real.first_workflow_stdout)
    return project


@pytest.fixture(scope="session")
def real(tmp_path_factory):
    sandbox = Sandbox(tmp_path_factory.mktemp("sandbox"))
    yield RealMessages(sandbox)
    sandbox.close()


@pytest.fixture(scope="session")
def messages(real):
    """Real output, the schemas' examples, and a result that names a provider from the future."""
    name, result = next(entry for entry in real.messages if entry[0] == "results/workflow-result")
    later = changed(result, ["agents", 0, "provider"], "newcomer")
    constants = ("cli/", "host/system-context", "results/markers")
    return [*real.messages, *(entry for entry in EXAMPLES if not entry[0].startswith(constants)), (name, later)]
