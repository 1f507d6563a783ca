// Review files, and have a second agent try to refute each finding. A file's findings are checked as soon as its
// review is in, without waiting for the other files.
// args: { "files": ["src/api.py", "src/db.py"] }
export const meta = {
  name: "review",
  description: "Review files and verify each finding",
  phases: [{ title: "Review" }, { title: "Verify" }],
}

const FINDINGS = {
  type: "object",
  required: ["findings"],
  properties: {
    findings: {
      type: "array",
      items: {
        type: "object",
        required: ["line", "severity", "problem"],
        properties: {
          line: { type: "integer", minimum: 1 },
          severity: { enum: ["high", "medium", "low"] },
          problem: { type: "string" },
        },
      },
    },
  },
}
const VERDICT = {
  type: "object",
  required: ["real", "reason"],
  properties: { real: { type: "boolean" }, reason: { type: "string" } },
}

const verify = (file, finding) => async () => {
  const verdict = await agent(`Try to refute this finding in ${file}: ${JSON.stringify(finding)}`, {
    phase: "Verify",
    label: `${file}:${finding.line}`,
    schema: VERDICT,
  })
  return { file, ...finding, ...verdict }
}

const files = args?.files ?? ["README.md"]
const reviews = await pipeline(
  files,
  file => agent(`Review ${file} for defects. Change nothing.`, { phase: "Review", label: file, schema: FINDINGS }),
  (review, file) => parallel(review.findings.map(finding => verify(file, finding))),
)

// A stage or a branch that failed gives null.
return {
  confirmed: reviews.flat().filter(finding => finding?.real),
  incomplete: files.filter((file, index) => !reviews[index] || reviews[index].includes(null)),
}
