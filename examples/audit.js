// Nested workflows: choose the files, review them with review.js, and fix what it confirms with fix.js.
export const meta = { name: "audit", description: "Choose files, review them and fix the findings" }

phase("Plan")
const { files } = await agent("List the three source files of this project that are most likely to hold bugs.", {
  key: "plan",
  schema: { type: "object", required: ["files"], properties: { files: { type: "array", items: { type: "string" } } } },
})
const { confirmed, incomplete } = await workflow("./review.js", { files })
const tasks = confirmed.map(({ file, line, problem }) => `Fix this defect at ${file}:${line}: ${problem}`)
return { incomplete, fixes: await workflow("./fix.js", { tasks }) }
