"""`runs show --html`."""

import json
import re
import shutil
from html.parser import HTMLParser
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_compose_runtime.views.figures import Span
from agent_compose_runtime.views.runs.timeline import pack_lanes
from support.sandbox import DATA

HOSTILE = """"'></pre></title><script>alert(1)</script><img src=x onerror=alert(1)>&amp;"""


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.elements, self.texts = [], []
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.elements.append({"tag": tag, **dict(attrs)})

    def handle_data(self, data):
        self.texts.append(data)

    def links(self, kind):
        return {
            element["href"]: element
            for element in self.elements
            if element["tag"] == "a" and kind in element.get("class", "").split()
        }


def page_of(sandbox, run_id="r"):
    outcome = sandbox.run("runs", "show", run_id, "--state-root", sandbox.state, "--html", "run.html")
    assert (outcome.code, outcome.stdout) == (0, ""), outcome.stderr
    return Page((sandbox.root / "run.html").read_text(encoding="utf-8"))


def test_bars_stand_where_the_agents_worked(sandbox):
    shutil.copytree(DATA / "stored-run/state", sandbox.state)
    bars = page_of(sandbox, "old").links("bar")
    places = {link: dict(pair.split(":") for pair in bar["style"].split(";")) for link, bar in bars.items()}
    assert sorted(places) == [f"#a{number}" for number in range(1, 7)]
    # In a run of 355 ms, the first agent started after 26 and took 78.
    assert float(places["#a1"]["left"].rstrip("%")) == pytest.approx(100 * 26 / 355, abs=0.01)
    assert float(places["#a1"]["width"].rstrip("%")) == pytest.approx(100 * 78 / 355, abs=0.01)
    assert places["#a2"]["--lane"] != places["#a3"]["--lane"]


def test_cached_and_failed_agents_are_marked_and_every_link_leads_somewhere(sandbox):
    script = 'await agent("one"); return parallel([() => agent("FAIL:no luck")])'
    sandbox.workflow(script, "--run-id", "first")
    sandbox.workflow(script, "--run-id", "r", "--resume-run-id", "first")
    page = page_of(sandbox)
    assert (list(page.links("cached")), list(page.links("error"))) == (["#a1"], ["#a2"])
    targets = {f"#{element['id']}" for element in page.elements if "id" in element}
    assert {element["href"] for element in page.elements if "href" in element} == targets
    assert not re.search(r"url\(|@import", "".join(page.texts))


def test_agents_text_stays_text(sandbox):
    sandbox.make_repository()
    text = json.dumps(HOSTILE)
    sandbox.write("message", HOSTILE)
    script = f"""export const meta = {{ name: {text}, description: {text} }}
        phase({text}); log({text} + "\\ud83d")
        await agent("SAY:" + {text}, {{ label: {text}, model: {text}, agentType: {text} }})
        await parallel([() => agent("FAIL:" + {text})])
        await agent("RUN:git commit -q --allow-empty -F {sandbox.root}/message", {{ isolation: "worktree" }})
        throw new Error({text})"""
    sandbox.workflow(sandbox.write("hostile.js", script), "--run-id", "r")
    page = page_of(sandbox)
    assert not {"script", "img"} & {element["tag"] for element in page.elements}
    names = {name for element in page.elements for name in element}
    assert names <= {"tag", "class", "style", "href", "id", "title", "lang", "charset", "name", "content", "http-equiv"}
    assert HOSTILE in page.texts
    assert any(re.fullmatch(f"[0-9a-f]{{10}} {re.escape(HOSTILE)}", text) for text in page.texts)
    assert HOSTILE in page.links("bar")["#a1"]["title"]


def test_a_huge_result_is_cut_and_says_so(sandbox):
    sandbox.workflow('return "x".repeat(1e6)', "--run-id", "r")
    assert "x" * 20_000 + "\n… 980,000 more characters; --json has them all" in page_of(sandbox).texts


def test_a_file_that_cannot_be_written_is_named(sandbox):
    sandbox.workflow("return 1", "--run-id", "r")
    outcome = sandbox.run("runs", "show", "r", "--state-root", sandbox.state, "--html", "no/run.html")
    assert outcome.error == f"could not write {sandbox.root}/no/run.html: No such file or directory"


@given(st.lists(st.builds(lambda a, b: Span(10 * a, 10 * (a + b)), st.integers(0, 30), st.integers(1, 10))))
def test_lanes_never_overlap_and_are_as_few_as_can_be(spans):
    lanes = pack_lanes(spans)
    for (one, lane), (other, other_lane) in combinations(zip(spans, lanes, strict=True), 2):
        assert lane != other_lane or one.end <= other.start or other.end <= one.start
    busiest = max((sum(other.start <= span.start < other.end for other in spans) for span in spans), default=0)
    assert len(set(lanes)) == busiest


def test_agents_that_started_as_the_run_was_killed_do_not_hide_each_other(sandbox):
    shutil.copytree(DATA / "stored-run/state", sandbox.state)
    for agent_id in ("a5", "a6"):
        path = sandbox.run_folder("old") / f"agents/{agent_id}/record.json"
        last_moment = {"status": "running", "phase": "Last", "startedAt": "2026-12-25T05:35:58.827Z"}
        sandbox.write(path, sandbox.read(path) | last_moment)
    assert len({bar["style"] for bar in page_of(sandbox, "old").links("interrupted").values()}) == 2
