// The current context, and how it follows the code from one job to the next.
//
// A context is { realm, scope, phase }. Code that runs at once gets it from `runIn`. Code that runs in a
// later job gets it from a job queued just ahead, which does nothing but make it current again.

import { thrown } from "./errors.js";
import { chain, continueFrom, enqueue, HostPromise, made, methods, NativePromise, nativeThen } from "./order.js";
import { isObject, observe, past, resolved, task, watch } from "./order.js";

const nativeResolve = Promise.resolve;

export let current = { realm: { globals: {} } };

export function switchTo(context) {
  if (context.realm !== current.realm) swapGlobals(current.realm, context.realm);
  current = context;
}

/** Built-ins are not enumerable, so this moves just the workflow's globals and those that the script made. */
function swapGlobals(from, to) {
  from.globals = { ...globalThis };
  for (const name of Object.keys(from.globals)) Reflect.deleteProperty(globalThis, name);
  for (const name of Object.keys(to.globals)) Reflect.set(globalThis, name, to.globals[name]);
}

function runIn(context, body) {
  const outer = current;
  switchTo(context);
  try {
    return body();
  } finally {
    switchTo(outer);
  }
}

function restorer() {
  const context = current;
  return () => switchTo(context);
}

/** Reactions run in the order they were added, so this one comes just before an `await` that follows. */
function restoreOnSettling(promise) {
  const restore = restorer();
  observe(promise, restore, restore);
}

/** For a value that is about to resolve a promise: the job that calls its `then` must have this context. */
function give(value) {
  if (isObject(value) && "then" in value) {
    const steps = past;
    enqueue(() => continueFrom(steps));
    if (!(value instanceof NativePromise && value.then === then)) enqueue(restorer());
  }
  return value;
}

/** For the operand of an `await`. It adds no step to the wait. */
function wait(value) {
  const promise = nativeResolve.call(NativePromise, give(value));
  if (promise !== value) watch(promise);
  restoreOnSettling(promise);
  return promise;
}

function bound(callback) {
  if (typeof callback !== "function") return callback;
  const context = current;
  return (...values) => {
    switchTo(context);
    return give(callback(...values));
  };
}

function then(onFulfilled, onRejected) {
  return chain(this, bound(onFulfilled), bound(onRejected));
}

/** What the language does for `for await` over a plain iterable, where the hooks can see it. */
function asyncFromSync(source) {
  if (typeof source?.[Symbol.iterator] !== "function") throw new TypeError("value is not async iterable");
  const iterator = source[Symbol.iterator]();
  const step = (name, values, withoutMethod) => {
    try {
      if (withoutMethod && iterator[name] == null) return withoutMethod();
      const result = iterator[name](...values);
      if (!isObject(result)) throw new TypeError("iterator result is not an object");
      const { done, value } = result;
      return chain(NativePromise.resolve(value), (settled) => ({ value: settled, done }));
    } catch (error) {
      return NativePromise.reject(error);
    }
  };
  return {
    next: (...values) => step("next", values),
    return: (...values) => step("return", values, () => ({ value: values[0], done: true })),
    throw: (...values) => step("throw", values, () => NativePromise.reject(values[0])),
  };
}

/** For the source of an async `yield*` or a `for await`, each step of which is awaited out of sight. */
function iterate(source) {
  const open = source?.[Symbol.asyncIterator];
  const iterator = open == null ? asyncFromSync(source) : open.call(source);
  const awaited = (method) => method && ((...values) => wait(Reflect.apply(method, iterator, values)));
  return {
    [Symbol.asyncIterator]() {
      return this;
    },
    next: awaited(iterator.next),
    get return() {
      return awaited(iterator.return);
    },
    get throw() {
      return awaited(iterator.throw);
    },
  };
}

/**
 * One run of a `for await`. QuickJS strays from the language twice: it closes an iterator whose `next`
 * failed, and when the body throws it does not wait for the closing. The rewritten loop waits for `closing`.
 */
function loop() {
  let iterator;
  let hasValue = false;
  const stepped = () => (hasValue = true);
  const closed = () => (state.closing = null);
  const close = () => {
    state.closing = iterator.return();
    nativeThen.call(state.closing, closed, closed);
    return state.closing;
  };
  const state = {
    closing: null,
    over(source) {
      iterator = iterate(source);
      return { [Symbol.asyncIterator]: () => state };
    },
    next() {
      hasValue = false;
      const step = iterator.next();
      nativeThen.call(step, stepped, () => {});
      return step;
    },
    get return() {
      return hasValue && iterator.return ? close : undefined;
    },
  };
  return state;
}

/**
 * For the value of an async generator's `return()`, which it awaits whenever it gets to that request.
 * An await reads the promise's `constructor` just before it adds its reaction.
 */
function waitLater(value) {
  const promise = watch(new NativePromise((resolve) => resolve(give(value))));
  return Object.defineProperty(promise, "constructor", {
    configurable: true,
    get() {
      delete promise.constructor;
      restoreOnSettling(promise);
      return NativePromise;
    },
  });
}

/** What the rewritten source calls. */
export const hooks = Object.freeze({ wait, give, iterate, loop, thrown, task, methods, made });

export function installContexts() {
  const generator = Object.getPrototypeOf(async function* () {}).prototype;
  const nativeReturn = generator.return;
  const nativeFromAsync = Array.fromAsync;
  NativePromise.prototype.then = then;
  NativePromise.resolve = function resolve(value) {
    return resolved(value, nativeResolve.call(this, give(value)));
  };
  generator.return = function (value) {
    return nativeReturn.call(this, waitLater(value));
  };
  Array.fromAsync = function fromAsync(source, map, receiver) {
    const iterable = source?.[Symbol.asyncIterator] ?? source?.[Symbol.iterator];
    const mapInContext = typeof map === "function" ? (...values) => wait(map.apply(receiver, values)) : map;
    return nativeFromAsync.call(this, iterable ? iterate(source) : source, bound(mapInContext));
  };
}

/** Calls `body` now, and gives a promise that settles `steps` jobs after its outcome. */
export function settleAfter(steps, body) {
  let promise;
  try {
    promise = body();
  } catch (error) {
    promise = HostPromise.reject(error);
  }
  for (let step = 0; step < steps; step++) promise = chain(promise);
  return promise;
}

/** Calls `body` in `context`, and gives what `try { onValue(await body()) } catch { onError }` would. */
export function attempt(context, body, onValue, onError) {
  let value;
  try {
    value = runIn(context, body);
  } catch (error) {
    return settleAfter(0, () => HostPromise.resolve(onError(error)));
  }
  return chain(HostPromise.resolve(value), onValue, onError);
}
