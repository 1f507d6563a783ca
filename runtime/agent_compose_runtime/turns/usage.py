"""Token counts, with one meaning for all providers."""

from collections.abc import Iterable

from agent_compose_contract.common.definitions import Usage
from agent_compose_contract.events.agent_event import UsageEvent
from agent_compose_runtime.contract.models import given, or_absent
from agent_compose_runtime.providers import agent_events

#: Sums of binary fractions would end in noise such as 0.30000000000000004.
_COST_DIGITS = 10


def make_usage(*, input: int, output: int, cached: int, cost: float | None = None) -> Usage:
    return Usage(
        input_tokens=input,
        output_tokens=output,
        cached_input_tokens=cached,
        cost_usd=or_absent(None if cost is None else round(cost, _COST_DIGITS)),
    )


def usage_field(event: UsageEvent) -> Usage:
    """The event leaves cached tokens out of `inputTokens`, and the field counts them."""
    cached = given(event.cached_tokens) or 0
    tokens_in = event.input_tokens + cached + (given(event.cache_write_tokens) or 0)
    return make_usage(input=tokens_in, output=event.output_tokens, cached=cached, cost=given(event.cost_usd))


def usage_event(usage: Usage, cache_write: int | None, reasoning: int | None) -> UsageEvent:
    """The way back, given the two parts that the field does not show."""
    return agent_events.usage(
        "turn",
        uncached=usage.input_tokens - usage.cached_input_tokens - (cache_write or 0),
        cached=usage.cached_input_tokens,
        cache_write=cache_write,
        output=usage.output_tokens,
        reasoning=reasoning,
        cost=given(usage.cost_usd) or 0,
    )


def total_usage(parts: Iterable[Usage | None]) -> Usage | None:
    known = [part for part in parts if part is not None]
    if len(known) <= 1:
        return known[0] if known else None
    costs = [cost for part in known if (cost := given(part.cost_usd)) is not None]
    return make_usage(
        input=sum(part.input_tokens for part in known),
        output=sum(part.output_tokens for part in known),
        cached=sum(part.cached_input_tokens for part in known),
        cost=sum(costs) if costs else None,
    )


def usage_since(earlier: UsageEvent, now: UsageEvent) -> UsageEvent:
    """What a thread's running totals gained. Every turn reads input, so totals that did not grow began anew."""
    before, after = usage_field(earlier), usage_field(now)
    if after.input_tokens <= before.input_tokens:
        return now
    gained = make_usage(
        input=after.input_tokens - before.input_tokens,
        output=max(after.output_tokens - before.output_tokens, 0),
        cached=max(after.cached_input_tokens - before.cached_input_tokens, 0),
        cost=max((given(after.cost_usd) or 0) - (given(before.cost_usd) or 0), 0),
    )
    return usage_event(
        gained,
        cache_write=_gain(given(earlier.cache_write_tokens), given(now.cache_write_tokens)),
        reasoning=_gain(given(earlier.reasoning_tokens), given(now.reasoning_tokens)),
    )


def _gain(earlier: int | None, now: int | None) -> int | None:
    return None if earlier is None or now is None else max(now - earlier, 0)
