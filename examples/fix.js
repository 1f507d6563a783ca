// Make several fixes at once, each in a git worktree of its own. Nothing is merged: `runs show` lists the worktrees
// that hold work, with their commits.
// args: { "tasks": ["Fix the flaky login test", "Remove the unused flag"] }
export const meta = { name: "fix", description: "Make each fix in a worktree of its own" }

const tasks = args?.tasks ?? ["Fix one failing test"]
phase("Fix")
const reports = await parallel(
  tasks.map((task, index) => () =>
    agent(`${task}\nRun the tests, commit your work, and say what you changed.`, {
      label: `fix ${index + 1}`,
      isolation: "worktree",
      timeoutMs: 30 * 60_000,
    }),
  ),
)
return tasks.map((task, index) => ({ task, report: reports[index] }))
