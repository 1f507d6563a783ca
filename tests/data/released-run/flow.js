export const meta = { name: "ledger", description: "Total a ledger" }

const rows = await phase("Read", () => agent("SAY:[3, 4]", { key: "rows", schema: { type: "array" }, effort: "low" }))
const notes = []
for (const round of [1, 2]) notes.push(await parallel(rows.map(row => () => agent(`Check ${row} in round ${round}`))))
const inner = await workflow({ script: 'export const meta = { name: "sum", description: "Add" }\nreturn agent("SAY:7")' })
const signed = await agent("FAIL:no pen").catch(() => "unsigned")
return { rows, notes, inner, signed }
