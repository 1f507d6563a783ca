"""What `doctor` found, as text."""

from collections.abc import Iterator

from rich.text import Text

from agent_compose_contract.results.doctor_report import Check, DoctorReport, ProviderCheck, Verdict
from agent_compose_runtime.contract.models import given
from agent_compose_runtime.views.doctor.abilities import ability_rows
from agent_compose_runtime.views.terminal import STYLES
from agent_compose_runtime.views.wording import one_line, plain, plural

_VERDICT_WIDTH = len("warning")
_SUBJECT_WIDTH = len("resume state")


def checkup_lines(report: DoctorReport) -> Iterator[Text]:
    """Lines, not a table, so that no path or advice is cut short."""
    yield from map(_provider_line, report.providers)
    yield from (Text(), *_ability_lines(), Text())
    yield from map(_check_line, report.checks)
    yield from (Text(), _conclusion(report))


def _ability_lines() -> Iterator[Text]:
    rows = ability_rows()
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield Text("  ".join(map(str.ljust, row, widths)).rstrip(), "bold" if row is rows[0] else "")


def _provider_line(check: ProviderCheck) -> Text:
    version = given(check.version)
    if command := given(check.install_command):
        found = f"not found; install it with: {command}"
    elif version == check.tested_version:
        found = f"{version}, the tested version"
    else:
        found = f"{version or 'unknown version'}, tested with {check.tested_version}"
    return _line(
        check.verdict, check.provider, "; ".join(filter(None, (found, given(check.message)))), given(check.path)
    )


def _check_line(check: Check) -> Text:
    return _line(check.verdict, check.subject, check.message, given(check.path))


def _line(verdict: Verdict, subject: str, message: str, path: str | None) -> Text:
    return Text.assemble(
        (verdict.ljust(_VERDICT_WIDTH), STYLES[verdict]),
        f"  {subject.ljust(_SUBJECT_WIDTH)}  {one_line(message, 1000)}",
        (f"  {plain(path)}" if path else "", "dim"),
    )


def _conclusion(report: DoctorReport) -> Text:
    verdicts = [check.verdict for check in report.providers] + [check.verdict for check in report.checks]
    found = [plural(count, verdict) for verdict in ("error", "warning") if (count := verdicts.count(verdict))]
    has_acp_agent = any(check.subject == "ACP agent" for check in report.checks)
    if all(check.verdict == "absent" for check in report.providers) and not has_acp_agent:
        found.insert(0, "no provider's CLI is installed")
    details = f": {', '.join(found)}." if found else "."
    return Text(f"Ready{details}", "green") if report.ok else Text(f"Not ready{details}", "red")
