"""`runs diff`, `runs apply` and `runs rm`."""

import json
import os
import re
import shutil
import subprocess

import pytest

EVERY_KIND = (
    r"git mv moved.txt renamed.txt; git commit -qm Rename --author 'Agent <agent@example.invalid>';"
    r"printf '\0\377' > HEAD; chmod +x tool; rm gone.txt; ln -s tool link; echo new > 'sub/né *w'; git add link;"
    "rm -r folder; echo file > folder; sed -i s/^1$/one/ lines.txt"
)
FILES = {"moved.txt": "moved\n" * 9, "tool": "tool\n", "gone.txt": "gone\n", "folder/inner": "inner\n"}


class Project:
    def __init__(self, sandbox):
        self.box, self.git, self.workspace = sandbox, sandbox.git, sandbox.workspace
        for name, text in (FILES | {"lines.txt": "".join(f"{n}\n" for n in range(1, 21))}).items():
            sandbox.write(f"workspace/{name}", text)
        sandbox.make_repository()

    def work(self, *commands, run_id="r", flags=()):
        prompts = json.dumps([f"RUN:{command}" for command in commands])
        body = f"return parallel({prompts}.map(prompt => () => agent(prompt, {{isolation: 'worktree'}})))"
        return self.box.workflow(body, "--run-id", run_id, *flags).result["agents"]

    def runs(self, *words):
        return self.box.run("runs", *words, "--state-root", self.box.state)

    def succeeds(self, *words):
        outcome = self.runs(*words)
        assert outcome.code == 0, outcome.stderr
        return outcome.stdout

    def refuses(self, *words):
        before = self.look()
        outcome = self.runs(*words)
        assert (outcome.code, outcome.stdout, self.look()) == (1, "", before)
        return outcome.stderr

    def shell(self, command, folder=None, **options):
        subprocess.run(command, shell=True, check=True, cwd=folder or self.workspace, env=self.box.env, **options)

    def files(self, folder=None):
        folder = folder or self.workspace
        paths = (path for path in folder.rglob("*") if ".git" not in path.relative_to(folder).parts)
        return {str(p.relative_to(folder)): (p.lstat().st_mode, p.is_file() and p.read_bytes()) for p in paths}

    def look(self):
        return self.files(), self.git("status", "--porcelain=v2", "--branch"), self.git("ls-files", "--stage")

    def subjects(self):
        return self.git("log", "--format=%s").split("\n")

    def traces(self):
        stored = [str(path) for path in self.box.state.glob("workflows/*/*")]
        return [
            *stored,
            *self.git("worktree", "list").split("\n")[1:],
            *self.git("for-each-ref", "refs/agent-compose").split(),
        ]


@pytest.fixture
def project(sandbox):
    return Project(sandbox)


def test_every_kind_of_change_arrives_as_commits_and_nothing_is_left(project):
    (record,) = project.work(EVERY_KIND)
    wanted = project.files(project.box.root / record["worktreePath"])
    patch = project.succeeds("diff", "r")
    assert (
        patch.startswith("# a1 (agent 1)\n# ")
        and " Rename\n# changes in the worktree, not yet committed\ndiff --git" in patch
    )
    project.git("clone", "-q", ".", "../copy")
    project.shell("git apply", project.box.root / "copy", input=os.fsencode(patch))
    assert project.files(project.box.root / "copy") == wanted
    assert "a1  " in project.refuses("rm", "r")

    assert project.succeeds("apply", "r") == "a1: applied, 10 files in 2 commits\n"
    assert (project.files(), project.git("status", "--short")) == (wanted, "")
    assert project.git("rev-parse", "HEAD~1") == record["worktreeHead"]
    assert project.succeeds("diff", "r").startswith("# a1 (agent 1, applied)\n")
    project.shell("sed -i s/one/uno/ lines.txt; git commit -qam Later")
    assert project.succeeds("apply", "r") == "a1: already applied\n"
    assert project.subjects() == ["Later", "Apply the work of a1 (agent 1)", "Rename", "First"]
    assert project.succeeds("rm", "r") == "removed run r\n"
    assert project.traces() == []


def test_onto_a_branch_that_moved_on_with_the_folder_gone_and_no_identity(project):
    project.work(EVERY_KIND, "sed -i s/^10$/ten/ lines.txt", "true")
    project.shell("sed -i s/^20$/twenty/ lines.txt; echo more >> moved.txt; git commit -qam Moved")
    shutil.rmtree(project.box.state / "workflows/worktrees")
    project.shell("git worktree prune; git gc -q --prune=now; echo staged > mine; git add mine; echo edited > mine")
    project.box.write("home/.gitconfig", "[user]\nuseConfigOnly = true\n")
    project.succeeds("apply", "r")
    lines = project.git("show", "HEAD:lines.txt").split()
    assert (lines[0], lines[9], lines[19]) == ("one", "ten", "twenty")
    assert project.git("show", "HEAD:renamed.txt").endswith("more")
    assert project.git("log", "--format=%an: %s").split("\n")[:4] == [
        "agent-compose: Apply the work of a2 (agent 1)",
        "agent-compose: Apply the work of a1 (agent 1)",
        "Agent: Rename",
        "Test: Moved",
    ]
    assert (project.git("status", "--short"), project.git("show", ":mine")) == ("AM mine", "staged")


def test_a_conflict_names_the_files_and_changes_nothing(project):
    project.work("echo fine > fine", "echo a > tool; echo a > new; mkdir deep; echo a > deep/er", "echo b > tool")
    yours = "a2 conflicts with your uncommitted or untracked files:\n  {}\n"
    for setup, complaint in {
        "true": "a3 conflicts with a2 in:\n  tool\nThese can be applied if you name them: a1 a2\n",
        "echo mine > tool; git commit -qam Mine": "a2 conflicts with the branch in:\n  tool\n",
        "mkdir new; touch new/x; git add .; git commit -qm Mine": "a2 conflicts with the branch in:\n  new\n",
        "echo mine > tool": yours.format("tool"),
        "echo mine > tool; git add tool; git show HEAD:tool > tool": yours.format("tool"),
        "echo mine > new": yours.format("new"),
        "echo mine > new; echo new > .gitignore": yours.format("new"),
        "mkdir new; echo mine > new/x; echo mine > deep": yours.format("deep\n  new/x"),
        "git rev-parse HEAD > .git/MERGE_HEAD": "a merge is under way",
    }.items():
        project.shell(f"git tag -f start > /dev/null; {setup}")
        assert complaint in project.refuses("apply", "r"), setup
        project.shell("git reset -q --hard start; git clean -qfdx")
    project.shell("echo mine > new")
    assert "Commit or stash your files" in project.refuses("apply", "r", "a2")
    project.shell("rm new; echo mine > tool; git commit -qam Mine")
    assert "`runs diff r NAME | git apply --3way`" in project.refuses("apply", "r", "a3")
    project.shell("! git apply --3way && grep -q '^<<<<<<<' tool", input=project.succeeds("diff", "r", "a3").encode())
    project.shell("git reset -q --hard start")
    assert project.succeeds("apply", "r", "a3", "a1").split("\n")[0] == "a3: applied, 1 file in 1 commit"
    assert (project.workspace / "tool").read_text() == "b\n"
    assert "kept no worktree a9; it has a1, a2, a3" in project.refuses("apply", "r", "a9")


@pytest.mark.parametrize(
    "setup",
    [
        "touch .git/index.lock",
        "git update-index --assume-unchanged lines.txt; echo mine > lines.txt",
        "printf '#!/bin/sh\\nexit 1' > .git/hooks/reference-transaction; chmod +x .git/hooks/reference-transaction",
    ],
    ids=["locked", "hidden edit", "hook"],
)
def test_when_git_refuses_the_checkout_is_as_it_was(project, setup):
    project.work(EVERY_KIND)
    project.shell(setup)
    assert "nothing of run r was applied: git failed" in project.refuses("apply", "r")
    assert "not applied" in project.refuses("rm", "r")


def test_a_subfolder_workspace_from_a_hook_and_an_edit_after_applying(project):
    (record,) = project.work(
        "echo two > tracked.txt; echo up > ../up", flags=["--workspace", project.workspace / "sub"]
    )
    project.box.env |= {"GIT_DIR": "/nowhere", "GIT_INDEX_FILE": "/nowhere/index"}
    project.succeeds("apply", "r")
    project.box.write(f"{record['worktreePath']}/sub/tracked.txt", "three\n")
    project.succeeds("apply", "r")
    shutil.rmtree(record["worktreePath"])
    assert project.succeeds("apply", "r") == "a1: already applied\n"
    del project.box.env["GIT_DIR"], project.box.env["GIT_INDEX_FILE"]
    assert [project.git("show", name) for name in ("HEAD~1:sub/tracked.txt", "HEAD:sub/tracked.txt", "HEAD:up")] == [
        "two",
        "three",
        "up",
    ]


def test_work_that_was_reset_away_counts_as_unapplied(project):
    project.work("echo new > new")
    project.succeeds("apply", "r")
    project.git("reset", "-q", "--hard", "HEAD~1")
    project.refuses("rm", "r")
    assert project.succeeds("apply", "r") == "a1: applied, 1 file in 1 commit\n"


def test_a_failed_agents_work_is_applied_only_by_name(project):
    project.work("echo half > half\nFAIL:no")
    assert "the last step in a1 did not succeed" in project.refuses("apply", "r")
    project.work("touch whole", "touch part\nFAIL:no", run_id="mixed")
    complaint = project.refuses("apply", "mixed")
    assert "the last step in a2 did not succeed" in complaint and complaint.endswith("if you name them: a1\n")
    assert project.succeeds("apply", "mixed", "a1") and not (project.workspace / "part").exists()
    project.refuses("rm", "r")
    project.succeeds("apply", "r", "a1")
    assert project.git("show", "HEAD:half") == "half"
    assert project.succeeds("apply", "r") == "a1: already applied\n"


def test_work_that_a_commit_cannot_hold_is_refused(project):
    conflict = "echo a > tool; git stash -q; echo b > tool; git commit -qam b; git stash pop -q >&2"
    project.work("git init -q inner; echo 1 > inner/file", conflict)
    complaint = project.refuses("apply", "r")
    assert "repositories within it: inner/\n" in complaint and "unresolved conflicts in tool\n" in complaint
    assert project.runs("diff", "r").code == 1
    project.succeeds("rm", "r", "--force")
    assert project.traces() == []


def test_reused_work_is_applied_kept_for_the_run_that_needs_it_and_not_paid_for_again(project):
    (record,) = project.work(EVERY_KIND, run_id="a")
    project.work(EVERY_KIND, run_id="b", flags=["--resume-run-id", "a"])
    assert f"kept {record['worktreePath']}, which run b needs" in project.succeeds("rm", "a")
    assert "a1: applied" in project.succeeds("apply", "b")
    shutil.rmtree(record["worktreePath"])
    project.work(EVERY_KIND, run_id="c", flags=["--resume-run-id", "b"])
    assert (len(project.box.calls), project.succeeds("apply", "c")) == (1, "a1: already applied\n")
    assert project.succeeds("rm", "c") == "removed run c\nremoved its earlier attempt b\n"
    assert project.traces() == []


def test_a_live_run_is_refused_and_a_killed_one_needs_force_for_its_work(project):
    running = project.box.start_workflow(
        "return agent('RUN:touch half\\nHOLD', {isolation: 'worktree'})", "--run-id", "r"
    )
    project.box.arrival()
    assert "still going" in project.refuses("rm", "r", "--force")
    assert "still going" in project.refuses("apply", "r")
    assert project.succeeds("diff", "r").startswith("# a1 (agent 1, unfinished)")
    project.box.kill(running)
    project.refuses("rm", "r")
    project.succeeds("rm", "r", "--force")
    assert project.traces() == []


def test_work_merged_by_hand_needs_no_force_and_its_commits_refs_go(project):
    (record,) = project.work("git commit -q --allow-empty -m Left; git reset -q HEAD~1; rm tool; git commit -qam Kept")
    project.git("cherry-pick", "-x", record["worktreeHead"])
    project.succeeds("rm", "r")
    assert project.traces() == []


def test_a_run_that_does_not_say_where_it_worked(project):
    project.work("echo new > new")
    for path, dropped in (("run.json", "commandLine"), ("agents/a1/record.json", "worktreeBase")):
        stored = project.box.read(project.box.run_folder("r") / path)
        project.box.write(project.box.run_folder("r") / path, {key: stored[key] for key in stored.keys() - {dropped}})
    project.box.env["GIT_CEILING_DIRECTORIES"] = str(project.box.root.parent)
    assert "--workspace names the checkout" in project.refuses("apply", "r")
    project.git("clone", "-q", ".", "../copy")
    assert "does not belong" in project.refuses("apply", "r", "--workspace", "copy")
    project.succeeds("apply", "r", "--workspace", "workspace")
    assert project.git("show", "HEAD:new") == "new"


def test_removing_needs_no_git_and_a_corrupt_run_needs_force(sandbox):
    def runs(*words):
        return sandbox.run("runs", *words, "--state-root", sandbox.state)

    sandbox.workflow("return agent('a')", "--run-id", "plain")
    sandbox.write(sandbox.run_folder("corrupt") / "run.json", "{")
    sandbox.env["PATH"] = str(sandbox.bin)
    assert runs("apply", "plain").stderr == "run plain left no changes in worktrees\n"
    assert runs("rm", "corrupt").error.endswith("--force removes it all the same")
    assert runs("rm", "absent", "--force").error.startswith("workflow run not found: absent")
    assert (runs("rm", "corrupt", "--force").code, runs("rm", "plain").code) == (0, 0)
    assert os.listdir(sandbox.state / "workflows/runs") == []


def in_named(project, run_id, *prompts, resume=None):
    body = "for (const prompt of args) await agent(prompt, {worktree: 'fix'}); return 1"
    flags = ["--args-file", project.box.write("args.json", prompts), "--run-id", run_id]
    return project.box.start_workflow(body, *flags, *(["--resume-run-id", resume] if resume else []))


FIRST_STEP = "RUN:echo 1 > tool; git commit -qam One; echo 1 > new"


@pytest.mark.parametrize("order", ["ab", "b"])
def test_a_named_worktree_through_a_failure_a_resume_and_both_removals(project, order):
    in_named(project, "a", FIRST_STEP, "RUN:echo half > half\nFAIL:no").finish()
    assert "the last step in fix did not succeed" in project.refuses("apply", "a")
    project.refuses("rm", "a")
    in_named(project, "b", FIRST_STEP, "RUN:echo 2 > new", resume="a").finish()
    assert "run a did not complete, and was resumed by b" in project.refuses("apply", "a")
    assert "its latest attempt is b" in project.runs("diff", "a").warnings[0]
    assert "+half" in project.succeeds("diff", "a") and "half" not in project.succeeds("diff", "b")
    assert re.search(r"fix  .*/a/named/fix\n.* One\n +\?\? new", project.succeeds("show", "b"))
    assert project.succeeds("apply", "b", "fix") == "fix: applied, 2 files in 2 commits\n"
    assert (project.git("show", "HEAD:new"), (project.workspace / "half").exists()) == ("2", False)
    project.succeeds("rm", order[0])
    assert len(project.git("worktree", "list").split("\n")) == (2 if order == "ab" else 1)
    for run_id in order[1:]:
        project.succeeds("rm", run_id)
    assert project.traces() == []


def test_a_named_worktree_that_goes_on_after_it_was_applied(project):
    in_named(project, "a", FIRST_STEP).finish()
    project.box.write("state/workflows/worktrees/a/named/fix/by-hand", "mine\n")
    project.succeeds("apply", "a")
    shutil.rmtree(project.box.state / "workflows/worktrees")
    in_named(project, "b", FIRST_STEP, "RUN:echo 2 > new; echo 2 > tool", resume="a").finish()
    assert len(project.box.calls) == 2
    assert project.succeeds("apply", "b") == "fix: applied, 2 files in 1 commit\n"
    assert project.succeeds("apply", "a") == "fix: already applied\n"
    assert (project.git("show", "HEAD:new", "HEAD:tool", "HEAD:by-hand"), project.git("status", "-s")) == (
        "2\n2\nmine",
        "",
    )


def test_a_later_edit_of_a_named_worktree_is_applied_but_half_a_step_is_not(project):
    in_named(project, "a", FIRST_STEP).finish()
    project.box.write("state/workflows/worktrees/a/named/fix/new", "by hand\n")
    assert "+by hand" in project.succeeds("diff", "a")
    running = in_named(project, "k", FIRST_STEP, "RUN:touch half\nHOLD")
    project.box.arrival()
    project.box.kill(running, os.kill)
    assert "the last step in fix never ended" in project.refuses("apply", "k")
    outcome = project.runs("apply", "k", "fix")
    assert (outcome.code, len(outcome.warnings), (project.workspace / "half").exists()) == (0, 1, False)
    assert "a step that never ended" in project.refuses("rm", "k")


def test_removing_spares_an_earlier_attempt_that_is_still_of_use(project):
    in_named(project, "a", "RUN:touch replaced").finish()
    in_named(project, "failed", "FAIL:no", resume="a").finish()
    assert project.succeeds("rm", "failed") == "removed run failed\n"
    in_named(project, "b", "RUN:touch wanted", resume="a").finish()
    outcome = project.runs("rm", "b", "--force")
    assert outcome.stdout == "removed run b\n" and "run a has work that is not applied" in outcome.warnings[0]
    assert "fix: applied" in project.succeeds("apply", "a")
    for run_id in "cd":
        in_named(project, run_id, "RUN:touch replaced", resume="a").finish()
    assert project.succeeds("rm", "c").startswith("removed run c\nkept ")


def test_applying_warns_of_a_worktree_whose_last_command_failed(project):
    body = "for (const code of [0, 3]) await shell(`touch f${code}; exit ${code}`, { worktree: `w${code}` }); return 1"
    project.box.workflow(body, "--run-id", "r")
    assert project.runs("apply", "r").warnings == ["the last command in w3 exited with 3: touch f3; exit 3"]


def test_one_removal_ends_a_job_whose_failed_draft_was_redone(project):
    in_named(project, "a", "RUN:echo draft > new", "FAIL:no").finish()
    in_named(project, "b", "RUN:echo final > new", resume="a").finish()
    project.refuses("rm", "b")
    project.succeeds("apply", "b")
    project.succeeds("rm", "b")
    assert project.traces() == []


def test_edits_by_hand_that_a_resume_undid_are_not_removed_unasked(project):
    in_named(project, "a", FIRST_STEP).finish()
    project.box.write("state/workflows/worktrees/a/named/fix/by-hand", "mine\n")
    in_named(project, "b", FIRST_STEP, "look", resume="a").finish()
    project.succeeds("apply", "b")
    commit = re.search(r"only the commit (\w+) holds", project.refuses("rm", "b"))[1]
    assert project.git("show", f"{commit}:by-hand") == "mine"


def test_work_that_only_the_attempts_of_one_job_hold_is_not_removed_with_them(project):
    in_named(project, "a", FIRST_STEP, "FAIL:no").finish()
    in_named(project, "b", FIRST_STEP, resume="a").finish()
    assert "run b has work that is not applied" in project.refuses("rm", "b")
    assert "run a has work that is not applied" in project.runs("rm", "b", "--force").warnings[0]


def test_a_dry_resume_keeps_no_work_safe_and_goes_with_its_run(project):
    project.work("echo new > new")
    project.work("echo new > new", run_id="dry", flags=["--resume-run-id", "r", "--dry-run"])
    assert "run r has work that is not applied" in project.refuses("rm", "r")
    project.succeeds("apply", "r")
    assert project.succeeds("rm", "r") == "removed run r\nremoved its dry run dry\n"
    assert project.traces() == []


def test_files_that_were_set_aside_are_not_removed_unasked(project):
    in_named(project, "a", "look").finish()
    kept = project.box.write("state/workflows/worktrees/a/named/fix.broken-1/notes", "mine\n")
    assert str(kept.parent) in project.refuses("rm", "a")
    project.succeeds("rm", "a", "--force")
    assert project.traces() == []


def test_the_cause_is_named_when_git_cannot_open_the_checkout(project):
    project.work("echo new > new")
    project.box.write("home/.gitconfig", "[oops")
    assert "bad config line" in project.runs("apply", "r").error
