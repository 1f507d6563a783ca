// The line to Python: messages out, and the calls that await an answer.

import { answered, past } from "./order.js";

// Taken now, because a script may replace them.
export const { parse, stringify } = JSON;
const send = globalThis.sendToHost;

/** The host's settings and the contract's constants. */
export const settings = {};

/** What all the scripts of a run share. `turn` counts the host's answers. */
export const run = { agentCount: 0, spent: 0, turn: 0 };

/** Calls that the host has yet to answer, by id. */
export const openCalls = new Map();

let lastCallId = 0;
let held = null;

export function post(type, fields) {
  const text = stringify({ __proto__: null, type, ...fields });
  if (held) held.push(text);
  else send(text);
}

export function holdMessages() {
  held = [];
}

export function releaseMessages() {
  const texts = held ?? [];
  held = null;
  for (const text of texts) send(text);
}

/** Posts a message that the host must answer. `call` is kept for that answer. */
export function ask(type, fields, call) {
  const id = ++lastCallId;
  post(type, { call_id: id, ...fields });
  openCalls.set(id, { ...call, number: fields.number, past });
}

/** For its answer, from which the script goes on. */
export function takeCall(id) {
  const call = openCalls.get(id);
  openCalls.delete(id);
  answered(call.past, call.number);
  return call;
}
