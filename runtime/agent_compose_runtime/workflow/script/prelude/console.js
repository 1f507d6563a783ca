// `console`. It prints nothing in the original, so no call of it may throw here.

import { text } from "./errors.js";
import { post } from "./host.js";
import { shownJson } from "./values.js";

const PRINTING = "debug dir dirxml error group groupCollapsed info log table trace warn".split(" ");
const SILENT = "clear count countReset groupEnd profile profileEnd time timeEnd timeLog timeStamp".split(" ");

function readable(value) {
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof Promise) return "[Promise]";
  const hasNoJson = typeof value === "bigint" || value instanceof Error || value instanceof RegExp;
  return hasNoJson ? text(value) : value;
}

function show(value) {
  try {
    const shown = readable(value);
    return typeof shown === "object" ? (shownJson(shown, "this value", readable) ?? text(shown)) : text(shown);
  } catch (error) {
    return error?.tooDeep ? `[${error.message}]` : text(value);
  }
}

function print(...values) {
  if (typeof values[0] === "string" && values.length > 1) {
    const format = values.shift();
    const fill = (mark) => (mark === "%%" ? "%" : values.length > 0 ? show(values.shift()) : mark);
    values.unshift(format.replace(/%[%sdifjoO]/g, fill));
  }
  post("console", { text: values.map(show).join(" ") });
}

export function installConsole() {
  const console = {
    assert(condition, ...values) {
      if (!condition) print(values.length > 0 ? "Assertion failed:" : "Assertion failed", ...values);
    },
  };
  for (const name of PRINTING) console[name] = print;
  for (const name of SILENT) console[name] = () => {};
  Object.defineProperty(globalThis, "console", { value: console, configurable: true, writable: true });
}
