// The script's own order: which steps' answers the running code has waited for, directly or through others.
//
// That set, its past, is a BigInt with a bit for each step's number. A job's past joins three: that of the code
// that queued the job, that of the code that added the reaction, and that in which the promise settled. So it is the
// same whether a promise settles before or after it is awaited. The jobs that are added here run no code of the
// script, and leave the order of its own jobs as it is.

export const NativePromise = Promise;
export const nativeThen = Promise.prototype.then;
export const enqueue = globalThis.queueMicrotask;

/**
 * The promises of `agent` and the other globals. In the original they belong to another realm, which
 * costs an `await` two more steps, as a subclass does. Steps decide which of two tasks in one context
 * calls `agent` first, and so their keys.
 */
export class HostPromise extends NativePromise {}

export let past = 0n;
/** The past of the code that queued the running job. */
let cause = 0n;
/** What `cause` will be for a job that is queued now. */
let nextCause = 0n;
let allAnswered = 0n;

/** For each promise whose settling is watched, the past in which it settled. */
const settledIn = new WeakMap();
/** While `Promise.all` or its like runs, the promises that it waits for. */
let members = null;

/** Jobs run in the order they were queued, so one marker tells the cause of all that follow it. */
export function continueFrom(steps) {
  past = steps;
  if (nextCause === steps) return;
  nextCause = steps;
  enqueue(() => (cause = steps));
}

/** The host answers a call that was made in the past `steps`. No job is queued at that moment. */
export function answered(steps, number) {
  past = cause = nextCause = number === undefined ? steps : steps | (1n << BigInt(number));
  allAnswered |= past;
}

/** Watches a promise that was made just now. `joined` gives more steps that its outcome rests on. */
export function watch(promise, joined) {
  if (beginWatch(promise)) noteOnSettling(promise, joined);
  return promise;
}

function beginWatch(promise) {
  // A reaction on a promise of the script's own subclass would run its constructor.
  const kind = Object.getPrototypeOf(promise);
  if ((kind !== NativePromise.prototype && kind !== HostPromise.prototype) || settledIn.has(promise)) return false;
  settledIn.set(promise, 0n);
  return true;
}

function noteOnSettling(promise, joined) {
  if (joined) {
    const note = (isFulfilled) => () => settledIn.set(promise, cause | joined(isFulfilled));
    nativeThen.call(promise, note(true), note(false));
  } else {
    const note = () => settledIn.set(promise, cause);
    nativeThen.call(promise, note, note);
  }
}

/** The engine's `then`, with callbacks that run in the right past. `isChained` has its result watched. */
export function observe(promise, onValue, onError, isChained = false) {
  const reaction = { promise, onValue, onError, own: past | cause, settlesLater: false, watched: null };
  const next = nativeThen.call(
    promise,
    (value) => react(reaction, true, value),
    (error) => react(reaction, false, error),
  );
  if (!settledIn.has(promise)) enqueue(() => (reaction.settlesLater = true));
  if (isChained && beginWatch(next)) reaction.watched = next;
  return next;
}

function react(reaction, isFulfilled, outcome) {
  const { promise, watched } = reaction;
  // Nothing says when an unwatched promise settled, if it did so already. Any answer may have led to it.
  if (!settledIn.has(promise)) settledIn.set(promise, reaction.settlesLater ? cause : allAnswered);
  continueFrom(reaction.own | cause | settledIn.get(promise));
  const callback = isFulfilled ? reaction.onValue : reaction.onError;
  let value;
  try {
    if (typeof callback !== "function" && !isFulfilled) throw outcome;
    value = typeof callback === "function" ? callback(outcome) : outcome;
    return value;
  } finally {
    // It settles now, unless it gets a thenable. A reaction from its start would cost each waiting agent memory.
    if (watched && isObject(value)) noteOnSettling(watched);
    else if (watched) settledIn.set(watched, nextCause);
  }
}

export const isObject = (value) => (typeof value === "object" && value !== null) || typeof value === "function";

/** `observe`, for a promise that may be waited for in its turn. */
export function chain(promise, onValue, onError) {
  return observe(promise, onValue, onError, true);
}

/** For the result of `Promise.resolve(value)`, which is `value` itself or a new promise. */
export function resolved(value, promise) {
  members?.push(promise);
  return promise === value ? promise : watch(promise);
}

const tasks = new WeakSet();
const asyncFunctions = Object.getPrototypeOf(async () => {});

/** For an async function: the engine makes its promises out of sight. `name` is what its place would have given it. */
export function task(body, name) {
  if (name !== undefined && body.name === "") Object.defineProperty(body, "name", { value: name });
  const watched = new Proxy(body, {
    apply: (_, receiver, values) => watch(Reflect.apply(body, receiver, values)),
    get: (_, key) => (key === "toString" ? () => body.toString() : body[key]),
  });
  tasks.add(watched);
  return watched;
}

/** For an object or a class with async methods. */
export function methods(holder) {
  for (const key of Reflect.ownKeys(holder)) {
    const { value } = Object.getOwnPropertyDescriptor(holder, key);
    const isAsync = typeof value === "function" && Object.getPrototypeOf(value) === asyncFunctions;
    if (isAsync && !tasks.has(value)) Object.defineProperty(holder, key, { value: task(value) });
  }
  return holder;
}

/** For `new Promise(...)`, where `Promise` may be any class of the script's. */
export function made(value) {
  return value instanceof NativePromise ? watch(value) : value;
}

function replace(holder, name, around) {
  const native = holder[name];
  holder[name] = {
    [name](...values) {
      return around(() => Reflect.apply(native, this, values));
    },
  }[name];
}

/** `waitsForAll` says, for an outcome, whether it rests on every member, or only on the one that decided it. */
function gathering(waitsForAll) {
  return (call) => {
    const outer = members;
    const own = (members = []);
    const joined = (isFulfilled) =>
      waitsForAll(isFulfilled) ? own.reduce((steps, member) => steps | (settledIn.get(member) ?? 0n), 0n) : 0n;
    try {
      return watch(call(), joined);
    } finally {
      members = outer;
    }
  };
}

export function installOrder() {
  const generator = Object.getPrototypeOf(async function* () {}).prototype;
  const fresh = (call) => watch(call());
  const ifFulfilled = gathering((isFulfilled) => isFulfilled);
  for (const name of ["all", "allSettled"]) replace(NativePromise, name, ifFulfilled);
  replace(NativePromise, "any", gathering((isFulfilled) => !isFulfilled));
  for (const name of ["race", "reject", "try"]) replace(NativePromise, name, fresh);
  for (const name of ["next", "return", "throw"]) replace(generator, name, fresh);
  replace(Array, "fromAsync", fresh);
  replace(NativePromise, "withResolvers", (call) => {
    const resolvers = call();
    watch(resolvers.promise);
    return resolvers;
  });
  const nativeFinally = NativePromise.prototype.finally;
  NativePromise.prototype.finally = function (callback) {
    // The engine would wrap the callback's value in a promise that nobody watches.
    const wrapped = () => this.constructor.resolve(callback());
    return nativeFinally.call(this, typeof callback === "function" ? wrapped : callback);
  };
}
