// Values on their way to and from the host.

import { isDate } from "./dialect.js";
import { runtimeError } from "./errors.js";
import { parse, post, settings, stringify } from "./host.js";

const NOT_SERIALIZABLE =
  "workflow result must be JSON-serializable; did you forget to await agent(), parallel(), or pipeline()?";

/** Objects that the script did not make. Only these have their keys sorted for a hash or a log. */
const fromOutside = new WeakSet();

const isContainer = (value) => typeof value === "object" && value !== null;

export function fromJson(json) {
  const root = parse(json);
  const pending = isContainer(root) ? [root] : [];
  while (pending.length > 0) {
    const container = pending.pop();
    if (!Array.isArray(container)) fromOutside.add(container);
    for (const value of Object.values(container)) if (isContainer(value)) pending.push(value);
  }
  return root;
}

/** `JSON.stringify`, within the depth that the host can read. `inspect` sees every object on the way. */
export function toJson(root, what, inspect) {
  const open = [];
  return stringify(root, function (key, value) {
    if (!isContainer(value)) return value;
    while (open.length > 0 && open.at(-1) !== this) open.pop();
    if (open.push(value) > settings.maxDepth) {
      const error = runtimeError(`${what} is nested more than ${settings.maxDepth} levels deep`);
      throw Object.defineProperty(error, "tooDeep", { value: true });
    }
    inspect?.(value);
    return value;
  });
}

export function resultJson(result) {
  // The error below has the original's words, which point to another cause.
  if (result === undefined) post("warning", { text: "the script returned nothing; end it with `return` and a value" });
  let json;
  try {
    json = toJson(result, "workflow result", (value) => {
      if (value instanceof Promise) throw new TypeError("a promise has no JSON form");
    });
  } catch (error) {
    if (error?.tooDeep || error instanceof InternalError) throw error;
  }
  if (json === undefined) throw runtimeError(NOT_SERIALIZABLE);
  return json;
}

/** The text that the original hashes or logs for `value`. */
export function sortedJson(value) {
  return stringify(sortedOutside(value));
}

/** It stops at an object of the script's, whatever that holds, as the original does. */
function sortedOutside(value) {
  if (Array.isArray(value)) return value.map(sortedOutside);
  if (!isContainer(value) || !(fromOutside.has(value) || Object.getPrototypeOf(value) === null)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, sortedOutside(value[key])]));
}

/** A deep copy by the rules of `structuredClone`, for a nested workflow's args. */
export function clone(value, copies = new Map()) {
  if (typeof value === "function" || typeof value === "symbol" || value instanceof Promise) {
    const kind = value instanceof Promise ? "promise" : typeof value;
    throw runtimeError(`nested workflow args could not be cloned: they hold a ${kind}`);
  }
  if (!isContainer(value)) return value;
  if (copies.has(value)) return copies.get(value);
  if (isDate(value)) return new value.constructor(value.getTime());
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof Error) return Object.defineProperty(new Error(value.message), "name", { value: value.name });
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return value.slice();

  const copy = emptyLike(value);
  copies.set(value, copy);
  if (value instanceof Map) {
    for (const [key, item] of value) copy.set(clone(key, copies), clone(item, copies));
  } else if (value instanceof Set) {
    for (const item of value) copy.add(clone(item, copies));
  } else {
    for (const [key, item] of Object.entries(value)) {
      // Assignment would take a `__proto__` key for the prototype.
      const field = { value: clone(item, copies), configurable: true, enumerable: true, writable: true };
      Object.defineProperty(copy, key, field);
    }
  }
  return copy;
}

function emptyLike(value) {
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (Array.isArray(value)) return new Array(value.length);
  const object = {};
  fromOutside.add(object);
  return object;
}
