// The globals of a workflow script, for editors. Keep this file beside your scripts, and start each with
//   /// <reference path="workflow.d.ts" />
// Leave out the DOM's and Node's types: a script has neither, and they declare `console` and `process` too.

/** The literal that a script exports first, as `export const meta`. */
interface WorkflowMeta {
  name: string;
  description: string;
  whenToUse?: string;
  phases?: { title: string; detail?: string; model?: string }[];
}

interface AgentOptions {
  /** Names the call within its context, in place of its ordinal: a letter or digit, then those or `._-`. */
  key?: string;
  /** Shown in events and reports. */
  label?: string;
  /** Overrides the context's phase. */
  phase?: string;
  /** A JSON Schema for the answer, which is then parsed and checked. */
  schema?: object;
  /** Overrides --provider. */
  provider?: "codex" | "claude" | "gemini" | "opencode" | "pi" | "acp" | (string & {});
  /** Overrides --model. */
  model?: string;
  /** The command line that starts the agent of the provider `acp`, such as `qwen --acp`. */
  acpCommand?: string;
  /** A model that does not take it runs with a warning. */
  effort?: "low" | "medium" | "high" | "xhigh" | "max";
  /** The provider's CLI refuses every change to a file. */
  readOnly?: boolean;
  /** Run in a detached git worktree of the workspace's HEAD. */
  isolation?: "worktree";
  /** Run in the git worktree of this name, which the run's steps share. */
  worktree?: string;
  /** Continue the conversation of this name. All its turns need the same provider and `worktree`. */
  thread?: string;
  /** A role: its prompt, model and tools come from .agent-compose/agents/NAME.md or .claude/agents/NAME.md. */
  agentType?: string;
  /** Fail the agent after this long, counted from its start. */
  timeoutMs?: number;
  /** Overrides --retries. */
  retries?: number;
}

/** What a failed agent throws. Under the dialect `claude-code`, most failures give null instead. */
interface AgentError extends Error {
  kind: "transient" | "authentication" | "quota" | "invalid_answer" | "other";
}

/** Runs an agent, and gives its answer parsed as JSON. */
declare function agent<Answer = any>(prompt: string, options: AgentOptions & { schema: object }): Promise<Answer>;
/** Runs an agent, and gives its final text. */
declare function agent(prompt: string, options?: AgentOptions): Promise<string>;

type ShellOptions = Pick<AgentOptions, "key" | "label" | "phase" | "timeoutMs" | "worktree">;

interface ShellResult {
  exitCode: number;
  stdout: string;
  stderr: string;
  /** Present if either was cut at 1 MiB. */
  truncated?: true;
}

/** Runs a command: a string through the shell, an array as it is. An exit code other than 0 does not throw. */
declare function shell(command: string | readonly string[], options?: ShellOptions): Promise<ShellResult>;

/** Runs the functions side by side. One that throws gives null, and a log line. */
declare function parallel<Thunks extends readonly (() => unknown)[] | []>(
  thunks: Thunks,
): Promise<0 extends 1 & Thunks ? any[] : Results<Thunks>>;

/** Thunks that were made from an untyped answer are `any`, which `parallel` tests for before it uses this. */
type Results<Thunks> = { -readonly [I in keyof Thunks]: (Thunks[I] extends () => infer R ? Awaited<R> : never) | null };

type PipelineStage<Item, Previous, Next> = (previous: Previous, item: Item, index: number) => Next;

/** Takes each item through the stages at its own pace. An item that throws gives null, and a log line. */
declare function pipeline<Item, A>(
  items: readonly Item[],
  first: PipelineStage<Item, Item, A>,
): Promise<(Awaited<A> | null)[]>;
declare function pipeline<Item, A, B>(
  items: readonly Item[],
  first: PipelineStage<Item, Item, A>,
  second: PipelineStage<Item, Awaited<A>, B>,
): Promise<(Awaited<B> | null)[]>;
declare function pipeline<Item>(items: readonly Item[], ...stages: PipelineStage<Item, any, unknown>[]): Promise<any[]>;

/** Sets the phase of the agents that follow in this context. */
declare function phase(title: string): void;
/** Runs `body` in the phase, and gives its result. */
declare function phase<Result>(title: string, body: () => Result): Promise<Awaited<Result>>;

/** Adds a line to the run's logs: a string as it is, anything else as JSON. */
declare function log(value: unknown): void;

/** A saved workflow's name, a path, or a script. */
type WorkflowRef = string | { script: string } | { scriptPath: string };

/** Runs another workflow, one level deep at most, and gives its result. */
declare function workflow<Result = any>(ref: WorkflowRef, args?: unknown): Promise<Result>;

/**
 * From --arg, --args or --args-file; in a nested workflow, what its caller passed.
 * Without them it is null, or under the dialect `claude-code` undefined.
 */
declare const args: any;

/** The workspace. */
declare const cwd: string;
declare const process: { cwd(): string };

declare const budget: {
  /** The value of --token-budget, or null. */
  readonly total: number | null;
  spent(): number;
  /** Infinity when there is no budget. */
  remaining(): number;
};

/** Plain text on stderr. It is not stored with the run. */
declare const console: Record<"debug" | "error" | "info" | "log" | "warn", (...values: unknown[]) => void>;

/** Only under the dialect `claude-code`, as is `Date` with an argument. A dry run does not wait. */
declare function setTimeout<Values extends unknown[]>(
  callback: (...values: Values) => void,
  milliseconds?: number,
  ...values: Values
): number;
declare function clearTimeout(id: number | undefined): void;
