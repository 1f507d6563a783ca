// Review a project without changing it, then mend each faulty file in a worktree of its own until the tests pass.
//   agent-compose-runtime run repair.js --arg test="npm test"
// The test command runs in each worktree, with that worktree's file as "$1". `runs apply` brings the fixes home.
export const meta = {
  name: "repair",
  description: "Find defects, fix them in worktrees and test each fix",
  phases: [{ title: "Review" }, { title: "Fix" }],
}

const TRIES = 2
const FINDINGS = {
  type: "object",
  required: ["findings"],
  properties: {
    findings: {
      type: "array",
      items: {
        type: "object",
        required: ["file", "problem"],
        properties: { file: { type: "string" }, problem: { type: "string" } },
      },
    },
  },
}
const test = args?.test ?? "make test"

async function repair({ file, problem }, name) {
  let request = `Fix this defect in ${file}: ${problem}`
  for (let attempt = 1; attempt <= TRIES; attempt++) {
    // One thread, so the agent that hears of a failure is the one that wrote the code.
    await agent(request, { label: `fix ${file}`, worktree: name, thread: name })
    // An array, so the file's name, which an agent chose, is never read by the shell.
    const run = await shell(["sh", "-c", test, "sh", file], { label: `test ${file}`, worktree: name })
    if (run.exitCode === 0) return true
    request = `The tests fail with your change to ${file}. Try again.\n\n${(run.stdout + run.stderr).slice(-4000)}`
  }
  return false
}

phase("Review")
const { findings } = await agent("Review this project for defects. Give at most one finding for each file.", {
  label: "review",
  readOnly: true,
  schema: FINDINGS,
})

phase("Fix")
const passed = await parallel(findings.map((finding, index) => () => repair(finding, `fix-${index + 1}`)))
const files = findings.map(finding => finding.file)
const unmended = files.filter((file, index) => !passed[index])
if (unmended.length > 0) throw new Error(`no fix passed the tests for ${unmended.join(", ")}`)
return { fixed: files }
