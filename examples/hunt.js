// Look for bugs round after round, until a round finds nothing new or the budget is spent.
// Run it with --token-budget; with --budget-basis reported that counts the tokens that the provider reports.
export const meta = { name: "hunt", description: "Find bugs until the budget is spent" }

const MAX_ROUNDS = 10
const BUGS = { type: "object", required: ["bugs"], properties: { bugs: { type: "array", items: { type: "string" } } } }

const known = new Set()
let rounds = 0
while (rounds < MAX_ROUNDS && budget.remaining() > 0) {
  rounds += 1
  const { bugs } = await agent(`Find bugs in this project other than these: ${JSON.stringify([...known])}`, {
    key: `round-${rounds}`,
    schema: BUGS,
  })
  const fresh = bugs.filter(bug => !known.has(bug))
  log(`round ${rounds}: ${fresh.length} new, ${budget.spent()} tokens spent`)
  if (fresh.length === 0) break
  for (const bug of fresh) known.add(bug)
}
return { rounds, bugs: [...known] }
