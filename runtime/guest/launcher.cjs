#!/usr/bin/env node
// The host's graceful stop signals only a process whose executable is node. This is that process: it owns the ready
// file, and passes stdio, signals and the exit code between the host and the Python runtime.
"use strict";

const { spawn } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const python = path.join(__dirname, "venv/bin/python");
const readyFile = process.env.AGENT_COMPOSE_INTERNAL_EXECUTION_READY_FILE;
const pid = String(process.pid);

let ready = false;
let heldSignal = null;
let failed = false;

// A signal that came before the runtime had its handlers would end it without a result.
for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
  process.on(signal, () => (ready ? runtime.kill(signal) : (heldSignal = signal)));
}

// -I makes Python ignore the user's PYTHONPATH and PYTHONHOME, which its children still inherit. On descriptor 3 the
// runtime says that it is ready, and sees when this process is gone.
const runtime = spawn(python, ["-I", "-X", "utf8", "-m", "agent_compose_runtime", ...process.argv.slice(2)], {
  stdio: ["inherit", "inherit", "inherit", "pipe"],
  env: { ...process.env, AGENT_COMPOSE_INTERNAL_LAUNCHER_FD: "3" },
});

runtime.on("error", (error) => {
  fs.writeSync(2, `error: could not start ${python}: ${error.code}\n`);
  process.exit(1);
});

runtime.stdio[3].on("error", () => {});
runtime.stdio[3].once("data", () => {
  ready = true;
  if (readyFile) writeReadyFile();
  if (heldSignal) runtime.kill(heldSignal);
});

runtime.on("exit", (code, signal) => {
  if (readyFile) removeReadyFile();
  process.exit(failed ? 1 : (code ?? 128 + os.constants.signals[signal]));
});

function writeReadyFile() {
  const draft = `${readyFile}.${pid}.tmp`;
  try {
    fs.mkdirSync(path.dirname(readyFile), { recursive: true });
    fs.writeFileSync(draft, pid, { mode: 0o600 });
    fs.renameSync(draft, readyFile);
  } catch (error) {
    fs.writeSync(2, `error: could not write ${readyFile}: ${error.code}\n`);
    failed = true;
    heldSignal = "SIGTERM";
  }
}

function removeReadyFile() {
  try {
    if (fs.readFileSync(readyFile, "utf8").trim() === pid) fs.unlinkSync(readyFile);
  } catch {
    // It is gone already.
  }
}
