// `shell()`: a command as a step. It reaches the host in the form of an agent's call.

import { checkTimeout, countStep, knownOptions, leafOf, sharedName, startStep } from "./agent.js";
import { current } from "./context.js";
import { runtimeError, text } from "./errors.js";
import { settings } from "./host.js";
import { claimKey, requireId } from "./keys.js";

export function shell(command, options) {
  return startStep(() => admitCommand(command, options));
}

function admitCommand(command, givenOptions) {
  const argv = checkedArgv(command);
  const number = countStep();
  const options = knownOptions(givenOptions, "shell", settings.shellOptionNames);
  if (options.key !== undefined) requireId(text(options.key), "shell key");
  checkTimeout(options.timeoutMs, "shell");
  const worktree = sharedName(options.worktree, "worktree");

  const { scope, realm } = current;
  const prompt = argv ? argv.map(quoted).join(" ") : command;
  return {
    number,
    invocation_key: claimKey(scope, leafOf(scope, options.key, "shell")),
    prompt,
    argv,
    label: String(options.label ?? shortened(prompt)),
    phase: String(options.phase ?? current.phase),
    worktree,
    timeout_ms: options.timeoutMs ?? null,
    script_hash: realm.scriptHash,
  };
}

/** Null for a string, which the shell reads. */
function checkedArgv(command) {
  const words = Array.isArray(command) ? [...command] : [command];
  if (!words.every((word) => typeof word === "string") || !words[0]?.trim()) {
    throw runtimeError("shell() requires a command: a non-empty string, or an array of strings");
  }
  if (words.some((word) => word.includes("\0"))) throw runtimeError("a shell() command cannot hold a NUL character");
  return Array.isArray(command) ? words : null;
}

/** For people to read: an argv is never given to a shell. */
function quoted(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function shortened(command) {
  const characters = [...command.slice(0, 1000).trim().replace(/\s+/g, " ")];
  return characters.length > 60 ? `${characters.slice(0, 59).join("")}…` : characters.join("");
}
