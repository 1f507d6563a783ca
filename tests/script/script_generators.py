"""Seeded generators of scripts."""

import json
import random
from itertools import count

from script_host import META


class WorkflowGenerator:
    """Workflows whose keys must not depend on timing, since no two tasks take turns in one context.

    Every prompt is unique, because each loop and branch adds to the script's variable `id`.
    `repeats` allows a second `parallel` or `pipeline` in a context, which the original cannot run.
    """

    def __init__(self, seed, *, repeats=True):
        self.random = random.Random(seed)
        self.repeats = repeats
        self.numbers = count()
        self.nested = False

    def script(self, depth=3):
        shared = 'const shared = agent(id + "shared @2"), broken = agent(id + "broken FAIL")\n'
        shared += "broken.catch(() => {})"
        body = f"try {{\n{self.body(depth, set())}\n}} catch (e) {{ return e.message }} finally {{ await shared }}"
        return f'{META}\nconst id = args ?? "";\n{shared}\n{body}'

    def body(self, depth, fanned):
        """`fanned` holds the kinds of fan-out that the context has had, and is None in a loop."""
        steps = [self.step(depth, fanned) for _ in range(self.random.randint(1, 3))]
        lines = [f"try {{ out.push(await {step}) }} catch (e) {{ out.push(e.message) }}" for step in steps]
        return "\n".join(["const out = []", *lines, f"out.push(await {self.agent()})", "return out"])

    def call(self, depth, fanned, suffix='""'):
        return f"(async (id) => {{\n{self.body(depth - 1, fanned)}\n}})(id + {suffix})"

    def agent(self, key=None):
        number, pick = next(self.numbers), self.random.choice
        prompt = f'id + "p{number}{pick(["", "", " @1", " @2"])}{" FAIL" * (self.random.random() < 0.08)}"'
        options = f"key: {key}" if key else pick(["", "", "", f'label: "L{number}"', 'phase: "Own"'])
        return f"agent({prompt}, {{ {options} }})"

    def step(self, depth, fanned):
        if depth == 0 or self.random.random() < 0.3:
            return self.leaf()
        kinds = ["parallel", "pipeline", "phase", "chain", "loop", "generator", "workflow", "twins"]
        kind = self.random.choice(kinds)
        if kind in ("parallel", "pipeline") and not self.repeats:
            if fanned is None or kind in fanned:
                return self.leaf()
            fanned.add(kind)
        if (kind == "twins" and not self.repeats) or (kind == "workflow" and self.nested):
            return self.leaf()
        return getattr(self, kind)(depth, fanned)

    def leaf(self):
        a, b = self.agent(), self.agent()
        keyed = [self.agent(f'"k{next(self.numbers)}-" + id.replace(/\\W/g, "").slice(-60)') for _ in range(2)]
        return self.random.choice(
            [
                a,
                "shared",
                "broken",
                f"shared.then(() => {a})",
                f"broken.catch(() => {a})",
                f"{a}.finally(() => {b})",
                f"(await shared, {{ then(ok) {{ ok({a}) }} }})",
                f"(async () => {{ await shared; return {{ then: (ok) => ok({a}) }} }})()",
                f"new Promise((ok) => shared.then(ok)).then(() => {a})",
                f"Promise.allSettled([{keyed[0]}, {keyed[1]}]).then((all) => all.map((one) => one.status))",
                f"Promise.allSettled([{a}, {b}]).then((all) => all.length)",
                f'(phase("Set{next(self.numbers)}"), {a})',
            ]
        )

    def parallel(self, depth, fanned):
        branches = [f"() => {self.call(depth, set())}" for _ in range(self.random.randint(1, 3))]
        return f"parallel([{', '.join(branches)}])"

    def pipeline(self, depth, fanned):
        stages = [f"(_, item) => {self.call(depth, set(), 'item')}" for _ in range(self.random.randint(1, 2))]
        return f'pipeline(["x", "y"], {", ".join(stages)})'

    def twins(self, depth, fanned):
        first = f'agent(id + side + "t{next(self.numbers)}")'
        branch = f"async () => [await {first}, await {self.call(depth, set(), 'side')}]"
        return f'Promise.all(["l", "r"].map((side) => parallel([{branch}])))'

    def phase(self, depth, fanned):
        return f'phase("Phase{next(self.numbers)}", () => {self.call(depth, fanned)})'

    def chain(self, depth, fanned):
        method = self.random.choice(["then", "catch", "finally"])
        return f"Promise.resolve({self.leaf()}).{method}(() => {self.call(depth, fanned)})"

    def loop(self, depth, fanned):
        source = self.random.choice(['["a", "b"]', '[shared.then(() => "a"), "b"]'])
        body = f"all.push(await {self.call(depth, None, 'v')})"
        return f"(async () => {{ const all = []; for await (const v of {source}) {body}; return all }})()"

    def generator(self, depth, fanned):
        steps = f'await {self.agent()}; yield "a"; yield shared.then(() => "b")'
        inner = f"async function* () {{ try {{ {steps} }} finally {{ await {self.agent()} }} }}"
        source = self.random.choice([f"({inner})()", f"(async function* () {{ yield* ({inner})() }})()"])
        ending = self.random.choice(["", "break", "return all", 'throw new Error("stop")', "continue"])
        body = f"all.push(await {self.call(depth, None, 'v')}); {ending}"
        return f"(async () => {{ const all = []; for await (const v of {source}) {{ {body} }} return all }})()"

    def workflow(self, depth, fanned):
        self.nested = True
        source = self.script(depth - 1)
        self.nested = False
        return f'workflow({{ script: {json.dumps(source)} }}, id + "w{next(self.numbers)}")'


class PlainGenerator:
    """Async code that uses no workflow global, laid out awkwardly. It returns a trace of what ran.

    `at(N)` traces itself, where N is the line that it stands on.
    """

    GAPS = (" ", " ", "\n", " /* await */ ", " // yield 😀\n")

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.labels = count()

    def body(self):
        tasks = ",\n".join(f"(async () => {self.block(3, False)})()" for _ in range(3))
        lines = f"let i = 0\nconst ends = await Promise.allSettled([{tasks}])\nreturn [trace, ends, i]".split("\n")
        return "\n".join(line.replace("LINE", str(number)) for number, line in enumerate(lines, 1))

    def block(self, depth, yields):
        statements = [self.statement(depth, yields) for _ in range(self.random.randint(1, 3))]
        return "{" + "\n".join(statements) + self.random.choice(("", " ", "\n")) + "}"

    def statement(self, depth, yields):
        value = lambda: self.expression(depth, yields)  # noqa: E731
        forms = [
            lambda: f"trace.push({value()});",
            lambda: "await i++\n[at(LINE)].length;",
            lambda: f"var v = await{self.gap()}i++\n(at(LINE));",
            lambda: f"if (i++ % 5 == 0) return {self.random.choice(['', '(i)', 'i++'])}\n;",
            lambda: f"if (i++ % 7 == 0) return({value()});",
            lambda: "for (var j = await 0; j < 1; j++) await at(LINE)\nat(LINE);",
            lambda: "trace.push(await new (class { f = async () => i++\n['g'] = at(LINE) })().f());",
            lambda: "try { await Promise.reject(at(LINE)) } catch (e) { trace.push(e) }",
        ]
        if yields:
            forms += [
                lambda: "yield\n[at(LINE)];",
                lambda: f"yield({value()});",
                lambda: f"yield*[{value()}, Promise.resolve(1)];",
            ]
        if depth:
            forms += [lambda: self.loop(depth, yields)] * 2
            forms.append(lambda: f"try {self.block(depth - 1, yields)} finally {{ await at(LINE) }}")
        return self.random.choice(forms)()

    def loop(self, depth, yields):
        label = f"l{next(self.labels)}"
        source = self.random.choice(["[1, Promise.resolve(2)]", f"(async function*(){self.block(depth - 1, True)})()"])
        ending = self.random.choice(["", "break", f"continue {label}"])
        body = self.random.choice([f"{{trace.push(x);{self.block(depth - 1, yields)}{ending}}}", "await i++"])
        return f"if (i >= 0) {label}:{self.gap()}for await (const x of{self.gap()}({source})) {body}\nelse;"

    def expression(self, depth, yields):
        forms = [lambda: "at(LINE)", lambda: 'await"s"', lambda: "await`t`", lambda: "await/x/.source"]
        if depth:
            inner = lambda: self.expression(depth - 1, yields)  # noqa: E731
            forms += [
                lambda: f"await({inner()},{self.gap()}{inner()})",
                lambda: f"await{self.gap()}({inner()}) + ({inner()})",
                lambda: f"await await[{inner()}]",
                lambda: f"`${{{inner()}}}😀${{{inner()}}}`",
                lambda: f"await(async()=>({{ v: {self.expression(depth - 1, False)} }}))()",
                lambda: f"await(async function(){self.block(depth - 1, False)})()",
                lambda: "await(async()=>({ then(ok) { ok(at(LINE)) } }))()",
                lambda: "await Promise.resolve().then(() => at(LINE))",
            ]
        return self.random.choice(forms)()

    def gap(self):
        return self.random.choice(self.GAPS)
