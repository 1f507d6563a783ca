export const meta = { name: "inspect", description: "Inspect backend and frontend modules" }
const findings = await parallel([
  () => phase("Backend", () => agent("Inspect backend", { key: "backend" })),
  () => phase("Frontend", () => agent("Inspect frontend", { key: "frontend" })),
])
return { findings }
