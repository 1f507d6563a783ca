// What Pi's command line cannot do: the answer tool, MCP servers for one launch, a check of the effort, and a
// resumed thread's tools.

import { appendFileSync, readFileSync } from "node:fs";

export default async function (pi) {
  const tasks = JSON.parse(readFileSync(process.env.AGENT_COMPOSE_INTERNAL_PI_TASKS, "utf8"));
  const warn = (text) => appendFileSync(tasks.warningsFile, `${JSON.stringify(text)}\n`);
  if (tasks.answer) addAnswerTool(pi, tasks.answer.tool);
  if (tasks.effort) checkEffort(pi, tasks.effort, warn);
  if (tasks.mcpServers) await connectServers(pi, tasks.mcpServers, warn);
  if (tasks.restoreTools && pi.getSettings) restoreTools(pi);
}

/** Since 1.0 a thread goes on without the tools that its last turn lacked, as a read-only turn lacks most. */
function restoreTools(pi) {
  pi.on("before_agent_start", async () => {
    const { SettingsManager } = await import("@earendil-works/pi-coding-agent");
    const own = SettingsManager.inMemory(pi.getSettings()).getDefaultTools() ?? ["read", "bash", "edit", "write"];
    const added = pi.getAllTools().filter((tool) => tool.exposure === "direct" && tool.sourceInfo.source !== "builtin");
    pi.setActiveTools([...new Set([...pi.getActiveTools(), ...own, ...added.map((tool) => tool.name)])]);
  });
}

function addAnswerTool(pi, { name, description, inputSchema }) {
  pi.registerTool({
    name,
    label: name,
    description,
    parameters: inputSchema,
    execute: async () => ({ content: [{ type: "text", text: "Received." }], details: {}, terminate: true }),
  });
}

/** Pi lowers a level that the model lacks without a word. */
function checkEffort(pi, effort, warn) {
  pi.on("agent_start", (_event, { model }) => {
    const used = pi.getThinkingLevel();
    if (used === effort) return;
    const outcome = model.reasoning ? `with ${used}` : 'without one; its entry in models.json lacks "reasoning": true';
    warn(`${model.id} does not take the effort ${effort}, so it runs ${outcome}`);
  });
}

async function connectServers(pi, servers, warn) {
  const { createMcpExtension } = await import("@earendil-works/pi-coding-agent");
  // The client reports a server that fails only to the user interface, and here there is none.
  const notify = (text) => warn(`pi: ${text.replace("Run /mcp to fix.", "").replace(/\s+/g, " ").trim()}`);
  const withNotify = (context) => Object.create(context, { ui: { value: { ...context.ui, notify } } });
  const on = (name, handler) => pi.on(name, (event, context) => handler(event, withNotify(context)));
  // As with the adapter, the servers of the user's own mcp.json stay out.
  await createMcpExtension({ loadConfig: () => ({ servers: [], errors: [] }) })({ ...pi, on });
  for (const [name, server] of Object.entries(servers)) {
    try {
      pi.registerMcpServer(name, server);
    } catch (error) {
      warn(`pi cannot use the MCP server ${name}: ${error.message}`);
    }
  }
}
