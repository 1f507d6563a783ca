// Invocation keys: where a call stands in the script, whatever the order in which agents finish.

import { runtimeError } from "./errors.js";
import { run, settings } from "./host.js";

const takenKeys = new Set();

/** For each branch's place, how often it was entered, in which turn last, and how many of that turn still run. */
const entries = new Map();

/** A scope is the part of a context that `phase` shares: its path, its counters and its used keys. */
function scope(path, place, twins) {
  return { path, place, twins, agents: 0, commands: 0, workflows: 0, usedKeys: new Set() };
}

export function rootScope() {
  return scope(["root"], "root", []);
}

export function nestedScope({ path, place, twins }, name) {
  return scope([...path, name], `${place}/${name}`, twins);
}

/**
 * Starts a branch of `parallel` or an item of `pipeline`.
 *
 * A second `parallel` in one context has the same paths as the first. If both start in one turn and run
 * side by side, their branches are twins, which would race for each key. So once the later twin has met
 * a taken key, it puts its own number on all the rest. `place` is a path in which twins differ.
 */
export function openBranch(parent, name) {
  let place = `${parent.place}/${name}`;
  let { twins } = parent;
  let entry = entries.get(place);
  if (entry?.turn !== run.turn) entries.set(place, (entry = { count: entry?.count ?? 0, turn: run.turn, open: 0 }));
  entry.count++;
  if (entry.open++ > 0) {
    twins = [...twins, { number: entry.count, depth: parent.path.length, collided: false }];
    place += `~${entry.count}`;
  }
  return {
    scope: (suffix = "") => scope([...parent.path, name + suffix], place + suffix, twins),
    close(result) {
      entry.open--;
      return result;
    },
  };
}

/** The key of a call in `scope`. One that is taken gets `~2`, `~3`... */
export function claimKey({ path, twins }, leaf) {
  const parts = [...path, leaf];
  for (const twin of twins) {
    twin.collided ||= takenKeys.has(parts.join("/"));
    // Deeper calls carry the number on the twin's own part, apart from any repeats of their own.
    if (twin.collided) parts[twin.depth === path.length - 1 ? path.length : twin.depth] += `~${twin.number}`;
  }
  return claimFree(parts.join("/"));
}

export function claimFree(wanted) {
  let key = wanted;
  for (let repeat = 2; takenKeys.has(key); repeat++) key = `${wanted}~${repeat}`;
  takenKeys.add(key);
  return key;
}

export function requireId(value, what) {
  if (!new RegExp(settings.idPattern).test(value)) throw runtimeError(`${what} must match ${settings.idPattern}`);
}
