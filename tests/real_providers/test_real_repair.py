"""The repair example as a person goes through it: a failure, an edit, a resume, and the fixes on the branch."""

import json
import shlex
import subprocess
from pathlib import Path

import pytest

from cli_settings import shell_call
from guest import finish
from model_apis import Answer

EXAMPLE = Path(__file__).parents[2] / "examples" / "repair.js"
FINDINGS = {"findings": [{"file": "easy.txt", "problem": "It is wrong."}, {"file": "hard.txt", "problem": "So is it."}]}
TEST = 'grep -qx right "$1" || { echo "$1 says $(cat "$1")"; exit 1; }'
#: What the model writes, by the last thing that it was told.
EDITS = {
    "Fix this defect in easy.txt": "echo right > easy.txt",
    "Fix this defect in hard.txt": "echo guess-one > hard.txt",
    "hard.txt says guess-one": "echo guess-two > hard.txt",
    "hard.txt says guess-two": "echo right > hard.txt",
}


class Developer:
    """The model. Each task takes two calls: one for its tool, and one for its answer."""

    def __init__(self, provider):
        self._provider = provider
        self.tasks = []

    def __call__(self, request):
        asked = "\n".join(request.said_by("user"))
        task = next((task for task in reversed(EDITS) if task in asked), "Review")
        self.tasks.append(task)
        is_first_call = self.tasks.count(task) % 2 == 1
        if task != "Review":
            return shell_call(self._provider, EDITS[task]) if is_first_call else Answer("Changed.")
        if is_first_call:
            return shell_call(self._provider, "echo meddled > easy.txt")
        if self._provider == "claude":
            return Answer(tool="StructuredOutput", arguments=FINDINGS)
        return Answer(json.dumps(FINDINGS))


@pytest.mark.providers("codex", "claude")
def test_from_a_failed_run_to_fixes_on_the_branch(guest, model, provider):
    def git(*words):
        options = {"cwd": guest.workspace, "env": guest.environment, "text": True}
        return subprocess.check_output(["git", *words], **options).strip()

    def type_in(*words):
        return finish(guest.start(*words, cwd=guest.workspace))

    def follow(outcome, verb):
        """Type each of the summary's commands that has this verb."""
        commands = [shlex.split(line, comments=True) for line in outcome.stderr.partition("\nNext\n")[2].splitlines()]
        for words in (words for words in commands if words[2] == verb):
            outcome = type_in(*words[1:])
            assert outcome.code == 0, outcome.stderr
        return outcome

    guest.write("home/.gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n")
    for name in ("easy.txt", "hard.txt"):
        guest.write(f"workspace/{name}", "wrong\n")
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "First")
    refs = git("for-each-ref", "--format=%(refname)")
    script = guest.write("repair.js", EXAMPLE.read_text())
    model.will(developer := Developer(provider))

    failed = type_in("run", str(script), f"--provider={provider}", "--arg", f"test={TEST}")
    assert (failed.code, failed.stdout) == (1, ""), failed.stderr
    assert f"no fix passed the tests for hard.txt\n  at {script}:" in failed.stderr
    assert "test hard.txt: exit 1 in " in failed.stderr
    assert git("status", "--porcelain") == ""

    script.write_text(script.read_text().replace("TRIES = 2", "TRIES = 3"))
    developer.tasks.clear()
    resumed = follow(failed, "resume")
    assert json.loads(resumed.stdout) == {"fixed": ["easy.txt", "hard.txt"]}
    assert developer.tasks == ["hard.txt says guess-two"] * 2
    heard = model.requests[-1].text_of("user")
    assert [task for task in EDITS if task in heard] == list(EDITS)[1:]

    assert "+right" in follow(resumed, "diff").stdout
    follow(resumed, "apply")
    follow(resumed, "rm")
    assert type_in("runs", "list").stderr.startswith("no runs in ")
    assert (git("show", "HEAD:easy.txt"), git("show", "HEAD:hard.txt")) == ("right", "right")
    assert git("status", "--porcelain") == ""
    assert git("for-each-ref", "--format=%(refname)") == refs
    assert len(git("worktree", "list").splitlines()) == 1
