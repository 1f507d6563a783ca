// `agent()`: the checks that come before a call reaches the host, in the order that the protocol fixes.

import { current, settleAfter } from "./context.js";
import { failure, runtimeError, text, withField } from "./errors.js";
import { ask, post, run, settings, stringify } from "./host.js";
import { claimKey, requireId } from "./keys.js";
import { HostPromise, past } from "./order.js";
import { shownJson, sortedJson, toJson } from "./values.js";

const warned = new Set();
/** For each named thread, the provider and the worktree of its first turn. */
const threads = new Map();

export function agent(prompt, options) {
  return startStep(() => admit(prompt, options));
}

/** `check` gives the fields of the call, or throws. */
export function startStep(check) {
  return settleAfter(1, () => {
    let fields;
    try {
      fields = { ...check(), after: past.toString(16) };
    } catch (refusal) {
      throw refusal instanceof Error ? withField(refusal, "kind", "other") : refusal;
    }
    // Made now, so that its stack has the line of the call.
    const error = runtimeError("");
    const call = { error, agentLabel: fields.label, isCommand: fields.provider === undefined };
    return new HostPromise((resolve, reject) => ask("agent", fields, { ...call, resolve, reject }));
  });
}

export function countStep() {
  if (++run.agentCount > settings.maxAgents) throw runtimeError(`workflow agent limit exceeded: ${settings.maxAgents}`);
  return run.agentCount;
}

function admit(prompt, givenOptions) {
  if (typeof prompt !== "string" || prompt.trim() === "") {
    throw runtimeError("workflow agent prompt must be a non-empty string");
  }
  const number = countStep();
  if (settings.budgetTotal !== null && run.spent >= settings.budgetTotal) {
    throw runtimeError("workflow token budget exhausted");
  }

  const options = knownOptions(givenOptions, "agent", settings.optionNames);
  const provider = canonicalProvider(options.provider ?? settings.defaultProvider);
  if (settings.claudeCode && options.model === "inherit") options.model = undefined;
  checkOptions(options);
  const acpCommand = acpCommandOf(options, provider);
  const { worktree, thread } = sharing(options, acpCommand || provider);

  const { scope, realm } = current;
  const invocationKey = claimKey(scope, leafOf(scope, options.key, "agent"));
  const phase = String(options.phase ?? current.phase);
  const ordinal = options.key === undefined ? scope.agents : (options.key ?? scope.agents + 1);
  const schema = options.schema ?? undefined;
  return {
    number,
    invocation_key: invocationKey,
    prompt,
    label: String(options.label ?? `${phase ? `${phase} ` : ""}agent ${ordinal}`),
    phase,
    provider,
    acp_command: acpCommand,
    model: String(options.model ?? settings.defaultModel),
    names_model: options.model != null,
    effort: options.effort || "",
    read_only: options.readOnly ?? false,
    agent_type: String(options.agentType ?? ""),
    isolation: options.isolation ?? "",
    worktree,
    thread,
    timeout_ms: options.timeoutMs ?? null,
    retries: options.retries ?? null,
    // A function has no JSON; as null it is refused like any other schema that is no object.
    schema_json: schema ? (toJson(schema, "workflow agent schema") ?? "null") : null,
    hashed_schema_json: sortedJson(schema, "workflow agent schema") ?? null,
    script_hash: realm.scriptHash,
  };
}

/** Each option is read once, so that what was checked is what is sent. */
export function knownOptions(options, caller, names) {
  if (options == null) return {};
  if (typeof options !== "object") {
    warnOnce(`${caller}() options must be an object; the ${typeof options} is ignored`);
    return {};
  }
  const given = Object.keys(options);
  for (const name of given) {
    if (!names.includes(name)) tellOfUnknown({ caller, name, known: names, given: names.filter((known) => given.includes(known)) });
  }
  const known = {};
  for (const name of names) {
    const value = options[name];
    known[name] = settings.claudeCode && value === null ? undefined : value;
  }
  return known;
}

/** The host warns, or ends the run before it hears of the step. A throw could be caught, as `parallel` does. */
function tellOfUnknown(option) {
  const key = stringify(option);
  if (warned.has(key)) return;
  warned.add(key);
  post("unknownOption", { option, place: failure(runtimeError("")).place });
}

function warnOnce(warning) {
  if (warned.has(warning)) return;
  warned.add(warning);
  post("warning", { text: warning });
}

function canonicalProvider(value) {
  const { providers, providerAliases } = settings;
  const name = text(value).trim().toLowerCase();
  if (providers.includes(name)) return name;
  if (Object.hasOwn(providerAliases, name)) return providerAliases[name];
  const problem = name === "" ? "provider is required" : `unsupported provider ${shownJson(value, "workflow agent provider")}`;
  throw runtimeError(`${problem}; expected one of: ${providers.join(", ")}`);
}

function checkOptions({ key, isolation, timeoutMs, effort, readOnly, retries }) {
  if (key !== undefined) requireId(text(key), "agent key");
  if (isolation !== undefined && isolation !== settings.isolation) {
    throw runtimeError(`unsupported workflow agent isolation: ${text(isolation)}`);
  }
  checkTimeout(timeoutMs, "agent");
  if (effort && !settings.efforts.includes(effort)) {
    const expected = settings.efforts.join(", ");
    throw runtimeError(`unsupported workflow agent effort: ${text(effort)}; expected one of: ${expected}`);
  }
  if (readOnly !== undefined && typeof readOnly !== "boolean") {
    throw runtimeError("workflow agent readOnly must be true or false");
  }
  if (retries !== undefined && !(Number.isSafeInteger(retries) && retries >= 0)) {
    throw runtimeError("workflow agent retries must be a non-negative integer");
  }
}

function acpCommandOf({ acpCommand }, provider) {
  if (provider !== "acp") {
    if (acpCommand === undefined) return "";
    throw runtimeError(`workflow agent acpCommand needs the provider acp, not ${provider}`);
  }
  const command = acpCommand ?? settings.defaultAcpCommand;
  if (typeof command !== "string" || command.trim() === "") {
    throw runtimeError('workflow agent acpCommand must be a command line, such as "qwen --acp"; --acp-command sets its default');
  }
  return command;
}

export function checkTimeout(timeoutMs, caller) {
  if (timeoutMs !== undefined && !(Number.isFinite(timeoutMs) && timeoutMs > 0)) {
    throw runtimeError(`workflow ${caller} timeoutMs must be a positive number`);
  }
}

export function sharedName(name, option) {
  if (name === undefined) return "";
  if (typeof name !== "string") throw runtimeError(`the option ${option} takes a name, not ${text(name)}`);
  requireId(name, `the ${option} name ${stringify(name)}`);
  return name;
}

/** The worktree and the thread that the agent shares with other steps. A conversation cannot move. */
function sharing(options, provider) {
  const worktree = sharedName(options.worktree, "worktree");
  const thread = sharedName(options.thread, "thread");
  if (options.isolation && (worktree || thread)) {
    throw runtimeError('isolation gives an agent a worktree for one turn; to share one, use only worktree: "name"');
  }
  const here = `${provider} in ${worktree ? `the worktree ${worktree}` : "the workspace"}`;
  if (thread && !threads.has(thread)) threads.set(thread, here);
  if (thread && threads.get(thread) !== here) {
    throw runtimeError(`the thread ${thread} began with ${threads.get(thread)}, and cannot go on with ${here}`);
  }
  return { worktree, thread };
}

/** The last part of the call's invocation key. Commands are counted apart, so that they move no agent's key. */
export function leafOf(scope, key, caller) {
  if (key === undefined) return `${caller}:${caller === "agent" ? scope.agents++ : scope.commands++}`;
  const name = text(key);
  if (scope.usedKeys.has(name)) throw runtimeError(`duplicate workflow agent key in current context: ${name}`);
  scope.usedKeys.add(name);
  return `key:${name}`;
}
