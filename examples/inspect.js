export const meta = { name: "first-look", description: "Learn how to build and test a project" }

const howTo = task => agent(`How do I ${task} this project? Change nothing.`, { key: task })

phase("Survey")
const [build, test] = await parallel([() => howTo("build"), () => howTo("test")])
return { build, test }
