// Values on their way to and from the host.

import { isDate } from "./dialect.js";
import { runtimeError, text, withField } from "./errors.js";
import { parse, post, settings, stringify } from "./host.js";

const NOT_SERIALIZABLE =
  "workflow result must be JSON-serializable; did you forget to await agent(), parallel(), or pipeline()?";
const NO_RESULT = "the script returned nothing; end it with `return` and a value";

/** A subclass of this adds its private fields to the given object. */
class Marker {
  constructor(object) {
    return object;
  }
}

/**
 * Marks the objects that the script did not make. Only these have their keys sorted for a hash or a log.
 * A WeakSet would do, but the engine's is slow with large args.
 */
class FromOutside extends Marker {
  #mark;

  constructor(object) {
    super(object);
  }

  static holds(object) {
    return #mark in object;
  }
}

const isContainer = (value) => typeof value === "object" && value !== null;

export function fromJson(json) {
  const root = parse(json);
  const pending = isContainer(root) ? [root] : [];
  while (pending.length > 0) {
    const container = pending.pop();
    if (!Array.isArray(container)) new FromOutside(container);
    const values = Object.values(container);
    for (let index = 0; index < values.length; index++) {
      if (typeof values[index] === "object" && values[index] !== null) pending.push(values[index]);
    }
  }
  return root;
}

function tooDeep(what, maxDepth) {
  const error = runtimeError(`${what} is nested more than ${maxDepth} levels deep`);
  return Object.defineProperty(error, "tooDeep", { value: true });
}

/** `JSON.stringify`, whose time grows with the square of the depth. `replace` sees every value on the way. */
function boundedJson(root, what, maxDepth, replace) {
  const open = [];
  return stringify(root, function (key, given) {
    const value = replace ? replace(given) : given;
    if (!isContainer(value)) return value;
    while (open.length > 0 && open.at(-1) !== this) open.pop();
    if (open.push(value) > maxDepth) throw tooDeep(what, maxDepth);
    return value;
  });
}

/** JSON that the host reads. */
export function toJson(value, what, replace) {
  return boundedJson(value, what, settings.maxDepth, replace);
}

/** JSON that is only shown to a person, and so may be deeper. */
export function shownJson(value, what, replace) {
  return boundedJson(value, what, settings.maxShownDepth, replace);
}

export function resultJson(result) {
  // A host's error has the original's words, which point to another cause.
  if (result === undefined && !settings.forPeople) post("warning", { text: NO_RESULT });
  let json;
  let cause = result === undefined ? NO_RESULT : `the script returned a value with no JSON form: its type is ${typeof result}`;
  try {
    json = toJson(result, "workflow result", (value) => {
      if (value instanceof Promise) throw NOT_SERIALIZABLE;
      return value;
    });
  } catch (error) {
    if (error?.tooDeep || error instanceof InternalError) throw error;
    cause = error === NOT_SERIALIZABLE ? error : `the script returned a value with no JSON form: ${text(error)}`;
  }
  if (json !== undefined) return json;
  throw settings.forPeople ? withField(runtimeError(cause), "name", settings.mistake) : runtimeError(NOT_SERIALIZABLE);
}

/** The text that the original hashes or logs for `value`. */
export function sortedJson(value, what) {
  return shownJson(sortedOutside(value, what, 1), what);
}

/** It stops at an object of the script's, whatever that holds, as the original does. */
function sortedOutside(value, what, depth) {
  if (!isContainer(value)) return value;
  const isList = Array.isArray(value);
  if (!(isList || FromOutside.holds(value) || Object.getPrototypeOf(value) === null)) return value;
  if (depth > settings.maxShownDepth) throw tooDeep(what, settings.maxShownDepth);
  const keys = isList ? [] : Object.keys(value).sort();
  const items = isList ? value.map((item) => item) : keys.map((key) => value[key]);
  // Not in a callback, whose frames would fill the stack before the limit is reached.
  for (let index = 0; index < items.length; index++) items[index] = sortedOutside(items[index], what, depth + 1);
  return isList ? items : Object.fromEntries(keys.map((key, index) => [key, items[index]]));
}

/** A deep copy by the rules of `structuredClone`, for a nested workflow's args. */
export function clone(value, copies = new Map(), depth = 1) {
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

  // The depth of their JSON is checked first, but that says nothing of what a Map or a Set holds.
  if (depth > settings.maxShownDepth) throw tooDeep("nested workflow args", settings.maxDepth);
  const copy = emptyLike(value);
  copies.set(value, copy);
  if (value instanceof Map) {
    for (const [key, item] of value) copy.set(clone(key, copies, depth + 1), clone(item, copies, depth + 1));
  } else if (value instanceof Set) {
    for (const item of value) copy.add(clone(item, copies, depth + 1));
  } else {
    for (const [key, item] of Object.entries(value)) {
      // Assignment would take a `__proto__` key for the prototype.
      const field = { value: clone(item, copies, depth + 1), configurable: true, enumerable: true, writable: true };
      Object.defineProperty(copy, key, field);
    }
  }
  return copy;
}

function emptyLike(value) {
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (Array.isArray(value)) return new Array(value.length);
  return new FromOutside({});
}
