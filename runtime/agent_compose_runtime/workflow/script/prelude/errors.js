// Errors as the host is told of them, with stacks that name the script's own lines.

import { post, settings } from "./host.js";

const runtimeErrors = new WeakSet();
const evaluate = globalThis.eval;

/** The loaded scripts, the latest first. */
const sources = [];

export function runtimeError(message) {
  const error = new Error(message);
  runtimeErrors.add(error);
  return error;
}

/** The engine gives all code the same file name, so each script gets a range of lines to itself. */
export function load({ name, code }) {
  let source = sources.find((known) => known.code === code && known.name === name);
  if (!source) {
    const offset = sources[0]?.end ?? settings.preludeLines;
    source = { name, code, offset, end: offset + code.split(/[\n\u2028\u2029]/).length };
    sources.unshift(source);
  }
  return (source.value ??= evaluate("\n".repeat(source.offset) + code));
}

/** The scripts' part of one of the engine's stacks. Columns are left out, since the rewrite moves them. */
export function scriptFrames(stack) {
  let frames = "";
  for (const [, caller, line] of stack.matchAll(/^ +at (?:(.*) \()?<input>:(\d+)/gm)) {
    const source = sources.find(({ offset }) => offset < line);
    if (!source) continue;
    const place = `${source.name}:${line - source.offset}`;
    frames += `\n    at ${caller && !caller.startsWith("<") ? `${caller} (${place})` : place}`;
  }
  return frames;
}

export function installStacks() {
  // The prelude's frames count too, and are dropped later.
  Error.stackTraceLimit = 20;
  const { get, set } = Object.getOwnPropertyDescriptor(Error.prototype, "stack");
  Object.defineProperty(Error.prototype, "stack", {
    get() {
      const stack = get.call(this);
      return typeof stack === "string" ? Error.prototype.toString.call(this) + scriptFrames(stack) : stack;
    },
    set,
  });
}

/** `String(value)`, for values that refuse it too. */
export function text(value) {
  try {
    return String(value);
  } catch {
    return "[object Object]";
  }
}

/** The fields of a `Failure`. */
export function failure(error) {
  // Running out of memory shows as one of these.
  if (error === null || error instanceof InternalError) post("checkMemory");
  const fields = runtimeErrors.has(error)
    ? { __proto__: null, message: text(error.message), name: text(error.name) }
    : { __proto__: null, message: text(error) };
  try {
    if (error instanceof Error) fields.stack = stackOf(error);
  } catch {
    // A getter of the script's threw. The message is enough.
  }
  return fields;
}

function stackOf(error) {
  const { stack } = error;
  if (typeof stack !== "string") return undefined;
  // Error.captureStackTrace stores the engine's own form.
  return /^ +at /.test(stack) ? text(error) + scriptFrames(stack) : stack;
}
