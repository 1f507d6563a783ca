// Errors as the host is told of them, with stacks that name the script's own lines.

import { post, settings } from "./host.js";

const runtimeErrors = new WeakSet();
const evaluate = globalThis.eval;
const { get: engineStack, set: setStack } = Object.getOwnPropertyDescriptor(Error.prototype, "stack");

/** For errors whose place the host knows better than their stack does. */
export const givenPlaces = new WeakMap();
/** The latest thrown value that has no stack of its own, with an error made where it was thrown. */
let lastThrown = null;

/** The loaded scripts, the latest first. */
const sources = [];

export function runtimeError(message) {
  const error = new Error(message);
  runtimeErrors.add(error);
  return error;
}

/** Not enumerable, so that an error's JSON, which scripts put into prompts, stays as it is in the original. */
export function withField(error, name, value) {
  return Object.defineProperty(error, name, { value, configurable: true, writable: true });
}

/** The engine gives all code the same file name, so each script gets a range of lines to itself. */
export function load({ name, hash, code }) {
  let source = sources.find((known) => known.hash === hash && known.name === name);
  if (!source) {
    const offset = sources[0]?.end ?? settings.preludeLines;
    source = { name, hash, offset, end: offset + code.split(/[\n\u2028\u2029]/).length };
    sources.unshift(source);
  }
  return (source.value ??= evaluate("\n".repeat(source.offset) + code));
}

/** The scripts' part of one of the engine's stacks. Columns are left out, since the rewrite moves them. */
function framesIn(stack) {
  const frames = [];
  for (const [, caller, line] of stack.matchAll(/^ +at (?:(.*) \()?<input>:(\d+)/gm)) {
    const source = sources.find(({ offset }) => offset < line);
    if (source) frames.push({ __proto__: null, caller, file: source.name, hash: source.hash, line: line - source.offset });
  }
  return frames;
}

export function scriptFrames(stack) {
  let frames = "";
  for (const { caller, file, line } of framesIn(stack)) {
    const place = `${file}:${line}`;
    frames += `\n    at ${caller && !caller.startsWith("<") ? `${caller} (${place})` : place}`;
  }
  return frames;
}

/** The innermost line of a script in one of the engine's stacks. */
export function placeIn(stack) {
  return typeof stack === "string" ? framesIn(stack)[0] : undefined;
}

/** For the operand of a `throw`. */
export function thrown(value) {
  if (!(value instanceof Error)) lastThrown = { value, marker: new Error() };
  return value;
}

function placeOf(error) {
  const marker = error instanceof Error ? error : lastThrown?.value === error && lastThrown?.marker;
  return marker ? (givenPlaces.get(marker) ?? placeIn(engineStack.call(marker))) : undefined;
}

export function installStacks() {
  // The prelude's frames count too, and are dropped later.
  Error.stackTraceLimit = 20;
  Object.defineProperty(Error.prototype, "stack", {
    get() {
      const stack = engineStack.call(this);
      return typeof stack === "string" ? Error.prototype.toString.call(this) + scriptFrames(stack) : stack;
    },
    set: setStack,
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
    fields.place = placeOf(error);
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
