// A script's globals, nested workflows, and the commands that Python sends.

import { agent } from "./agent.js";
import { installConsole } from "./console.js";
import { attempt, current, hooks, installContexts, settleAfter, switchTo } from "./context.js";
import { claudeCodeGlobals, fireTimer, forbidden, timers } from "./dialect.js";
import { failure, givenPlaces, installStacks, load, placeIn, runtimeError, scriptFrames, withField } from "./errors.js";
import { log, parallel, phase, pipeline } from "./flow.js";
import { ask, holdMessages, openCalls, parse, post, releaseMessages } from "./host.js";
import { run, settings, stringify, takeCall } from "./host.js";
import { claimFree, nestedScope, requireId, rootScope } from "./keys.js";
import { installLocale } from "./locale.js";
import { HostPromise, installOrder } from "./order.js";
import { shell } from "./shell.js";
import { clone, fromJson, sortedJson, resultJson, toJson } from "./values.js";

const NEVER_SETTLES = "workflow script waits on a promise that nothing can settle";
const HIDDEN_GLOBALS = ["atob", "btoa", "DOMException", "performance", "queueMicrotask", "sendToHost"];

/** The ids of the nested workflows that were entered and have not ended. */
const runningNested = new Set();
let startPrepared = null;
let finalJson = null;

function workflow(ref, args) {
  return settleAfter(2, () => {
    if (current.realm.nested) throw runtimeError("nested workflow depth exceeded");
    const [kind, reference] = classify(ref);
    const call = { args, scope: current.scope, error: runtimeError("") };
    return new HostPromise((resolve, reject) => ask("workflow", { kind, reference }, { ...call, resolve, reject }));
  });
}

function classify(ref) {
  if (typeof ref?.script === "string") return ["inline", ref.script];
  if (typeof ref?.scriptPath === "string") return ["path", ref.scriptPath];
  if (typeof ref !== "string" || ref.trim() === "") {
    throw runtimeError("workflow() requires a name, path, or WorkflowRef");
  }
  if (/[/\\]|\.js$/.test(ref)) return ["path", ref];
  requireId(ref, "workflow name");
  return ["name", ref];
}

function workflowGlobals(args) {
  const { cwd, budgetTotal: total } = settings;
  const process = Object.freeze({ cwd: () => cwd });
  const budget = Object.freeze({
    total,
    spent: () => run.spent,
    remaining: () => (total === null ? Infinity : total - run.spent),
  });
  const ofDialect = settings.claudeCode ? claudeCodeGlobals : { Date: undefined };
  return { agent, shell, parallel, pipeline, phase, log, workflow, args, cwd, process, budget, ...ofDialect };
}

/** Does all that comes before the script's first line, which runs under a time limit. Says if it may run. */
function prepare(script, { scope, nested, makeArgs, onResult, onError }) {
  try {
    const body = load(script)(hooks);
    const realm = { globals: workflowGlobals(makeArgs()), scriptHash: script.hash, nested };
    const context = { realm, scope, phase: "" };
    const onValue = (result) => {
      // A getter or `toJSON` in the result is still the script's code.
      switchTo(context);
      let json;
      try {
        json = resultJson(result);
      } catch (error) {
        return onError(error);
      }
      return onResult(json);
    };
    startPrepared = () => {
      switchTo(context);
      attempt(context, body, onValue, onError);
    };
    return true;
  } catch (error) {
    onError(error);
    return false;
  }
}

function leave(id, json, error) {
  runningNested.delete(id);
  post("left", { call_id: id, result_json: json, error });
}

const commands = {
  start(script, argsJson) {
    return prepare(script, {
      scope: rootScope(),
      nested: false,
      makeArgs: () => (argsJson === null && settings.claudeCode ? undefined : fromJson(argsJson ?? "null")),
      onResult: (json) => (finalJson = json),
      onError: (error) => post("failed", { error: failure(error) }),
    });
  },

  enter(script, id) {
    const { args, scope: parent, resolve, reject } = takeCall(id);
    const name = `workflow:${parent.workflows++}:${script.title}`;
    let argsJson = null;
    try {
      if (toJson(args, "nested workflow args") !== undefined) argsJson = sortedJson(args, "nested workflow args");
    } catch (error) {
      reject(error);
      return false;
    }
    const key = claimFree([...parent.path, name].join("/"));
    runningNested.add(id);
    post("entered", { call_id: id, invocation_key: key, args_json: argsJson });
    return prepare(script, {
      scope: nestedScope(parent, `${name}/nested:${script.title}`),
      nested: true,
      makeArgs: () => clone(args),
      onResult(json) {
        leave(id, json, null);
        resolve(fromJson(json));
      },
      onError(error) {
        leave(id, null, failure(error));
        reject(error);
      },
    });
  },

  runHeld() {
    holdMessages();
    startPrepared();
  },

  release: releaseMessages,

  frames: (stack) => stringify([scriptFrames(stack), placeIn(stack) ?? null]),

  fireTimer,

  resolve(id, json, spent) {
    run.spent = spent;
    takeCall(id).resolve(fromJson(json));
  },

  reject(id, message, spent, name, kind, place) {
    run.spent = spent;
    const { error, resolve, reject, agentLabel, isCommand } = takeCall(id);
    const isAgent = agentLabel !== undefined;
    if (settings.claudeCode && isAgent && !isCommand && kind !== null && kind !== "invalid_answer") {
      log(`${agentLabel} failed, and gives null: ${message}`);
      resolve(null);
      return;
    }
    error.message = message;
    if (isAgent) withField(error, "kind", kind ?? "other");
    if (place) givenPlaces.set(error, place);
    reject(withField(error, "name", name));
  },

  /** No job is left. Says if the host still owes an answer; without one or a timer, nothing more can happen. */
  idle() {
    run.turn++;
    if (openCalls.size > 0) return true;
    if (finalJson === null && timers.size > 0) return false;
    const stalled = { message: NEVER_SETTLES, name: "Error" };
    if (finalJson === null) {
      post("checkMemory");
      post("failed", { error: stalled });
    } else {
      for (const id of runningNested) leave(id, null, stalled);
      post("finished", { result_json: finalJson });
    }
    return false;
  },
};

/** Sets up the sandbox, and gives the function that takes Python's commands. */
export function connect(settingsJson) {
  Object.assign(settings, parse(settingsJson));
  installStacks();
  installContexts();
  installOrder();
  installConsole();
  installLocale();
  for (const name of [...HIDDEN_GLOBALS, "Date"]) delete globalThis[name];
  Math.random = settings.claudeCode ? forbidden("Math.random()") : undefined;
  Object.freeze(Math);
  return (json) => {
    const [command, ...values] = parse(json);
    return commands[command](...values);
  };
}
