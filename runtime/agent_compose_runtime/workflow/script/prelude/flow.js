// `log`, `phase`, `parallel` and `pipeline`.

import { attempt, current, settleAfter } from "./context.js";
import { failure, runtimeError, text } from "./errors.js";
import { post, settings } from "./host.js";
import { openBranch } from "./keys.js";
import { HostPromise, watch } from "./order.js";
import { sortedJson } from "./values.js";

const isFunction = (value) => typeof value === "function";

function rethrow(error) {
  throw error;
}

export function log(value) {
  post("log", { message: typeof value === "string" ? value : (sortedJson(value, "the value of log()") ?? text(value)) });
}

export function phase(title, body) {
  if (typeof title !== "string" || title.trim() === "") {
    throw runtimeError("phase title must be a non-empty string");
  }
  const trimmed = title.trim();
  post("phase", { title: trimmed });
  if (!body) {
    current.phase = trimmed;
    return undefined;
  }
  if (!isFunction(body)) return HostPromise.reject(runtimeError("phase body must be a function"));
  return attempt({ ...current, phase: trimmed }, body, undefined, rethrow);
}

export function parallel(thunks) {
  return settleAfter(1, () => {
    if (!Array.isArray(thunks) || !thunks.every(isFunction)) {
      throw runtimeError("parallel() requires an array of functions; use () => agent(...)");
    }
    const parent = current;
    return gather(thunks, (thunk, index) => {
      const branch = openBranch(parent.scope, `parallel:${index}`);
      const onError = (error) => branch.close(logFailure(`parallel branch ${index}`, error));
      return attempt({ ...parent, scope: branch.scope() }, thunk, branch.close, onError);
    });
  });
}

export function pipeline(items, ...stages) {
  return settleAfter(1, () => {
    if (!Array.isArray(items) || stages.length === 0 || !stages.every(isFunction)) {
      throw runtimeError("pipeline() requires an item array and one or more stage functions");
    }
    const parent = current;
    return gather(items, (item, index) => runStages(parent, stages, item, index));
  });
}

function runStages(parent, stages, item, index) {
  const branch = openBranch(parent.scope, `pipeline:item:${index}`);
  const outcome = new HostPromise((resolve) => {
    const runStage = (stage, previous) => {
      const isDropped = settings.claudeCode && previous === null;
      if (stage === stages.length || isDropped) return resolve(branch.close(previous));
      const body = stages[stage];
      attempt(
        { ...parent, scope: branch.scope(`:stage:${stage}`) },
        () => body(previous, item, index),
        (value) => runStage(stage + 1, value),
        (error) => resolve(branch.close(logFailure(`pipeline item ${index}`, error))),
      );
    };
    runStage(0, item);
  });
  return watch(outcome);
}

function gather(items, start) {
  return settleAfter(1, () => HostPromise.all(items.map(start)));
}

/** Gives what stands in for the result. */
function logFailure(what, error) {
  const { message, place } = failure(error);
  post("log", { message: `${what} failed: ${message}`, place });
  return null;
}
