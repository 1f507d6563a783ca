// The globals that Claude Code gives a script and the original does not: dates without a clock, and timers.

import { current, switchTo } from "./context.js";
import { failure, runtimeError } from "./errors.js";
import { post } from "./host.js";
import { answered, past } from "./order.js";

const NativeDate = globalThis.Date;

/** The callbacks that wait, by id. The host keeps the time. */
export const timers = new Map();
let lastTimerId = 0;

export const forbidden = (feature) => () => {
  throw runtimeError(`workflow scripts must not use ${feature}`);
};

export const isDate = (value) => value instanceof NativeDate;

function DateWithoutClock(...parts) {
  if (!new.target || parts.length === 0) forbidden(new.target ? "new Date() without an argument" : "Date()")();
  return Reflect.construct(NativeDate, parts, new.target);
}
Object.assign(DateWithoutClock, { now: forbidden("Date.now()"), parse: NativeDate.parse, UTC: NativeDate.UTC });
DateWithoutClock.prototype = NativeDate.prototype;
NativeDate.prototype.constructor = DateWithoutClock;

function setTimeout(callback, delay, ...values) {
  if (typeof callback !== "function") throw runtimeError("setTimeout() requires a function");
  const milliseconds = Math.min(Math.max(Number(delay) || 0, 0), Number.MAX_SAFE_INTEGER);
  const id = ++lastTimerId;
  timers.set(id, { context: current, steps: past, callback, values });
  post("setTimer", { timer_id: id, milliseconds });
  return id;
}

function clearTimeout(id) {
  if (timers.delete(id)) post("clearTimer", { timer_id: id });
}

export function fireTimer(id) {
  const { context, steps, callback, values } = timers.get(id);
  timers.delete(id);
  switchTo(context);
  answered(steps);
  try {
    callback(...values);
  } catch (error) {
    // Nothing can catch it, and whoever waits for this callback would wait in vain.
    post("failed", { error: failure(error) });
  }
}

export const claudeCodeGlobals = { Date: DateWithoutClock, setTimeout, clearTimeout };
