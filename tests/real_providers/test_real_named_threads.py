"""A named thread in a named worktree, through a resume."""

import subprocess

from model_apis import INPUT_TOKENS, Answer

TURNS = """
  const turn = word => agent(`Say ${word}.`, { thread: "talk", worktree: "fix", label: word })
  return [await turn("apple"), await turn(args), await turn("cherry")]
"""
WORDS = ("apple", "banana", "lemon", "cherry")


def heard(request):
    said = "\n".join(request.said_by("user"))
    return Answer(" ".join(word for word in WORDS if f"Say {word}." in said))


def test_a_resumed_thread_holds_just_the_turns_that_the_script_saw(guest, model):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-q"], [*identity, "commit", "-qm", "First", "--allow-empty"]):
        subprocess.run(["git", *command], cwd=guest.workspace, env=guest.environment, check=True)
    model.will(heard)

    first = guest.workflow(TURNS, '--args="banana"', "--run-id=first")
    again = guest.workflow(TURNS, '--args="lemon"', "--resume-run-id=first")

    assert first["result"] == ["apple", "apple banana", "apple banana cherry"]
    assert again["result"] == ["apple", "apple lemon", "apple lemon cherry"]
    assert [agent["status"] for agent in again["agents"]] == ["cached", "done", "done"]
    assert (first["usage"]["inputTokens"], again["usage"]["inputTokens"]) == (3 * INPUT_TOKENS, 2 * INPUT_TOKENS)
    # Only a provider that cannot fork is told of the earlier turns in words, and only after the resume.
    retold = ["earlier conversation" in request.text_of("user") for request in model.requests]
    assert retold == [False] * 3 + [guest.provider in ("codex", "gemini")] * 2
