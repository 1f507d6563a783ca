"""Token counts, with one meaning for all providers."""

from collections.abc import Iterable

from agent_compose_contract.common.definitions import Usage
from agent_compose_runtime.contract.models import given, or_absent

#: Sums of binary fractions would end in noise such as 0.30000000000000004.
_COST_DIGITS = 10


def make_usage(*, input: float, output: float, cached: float, cost: float | None = None) -> Usage:
    return Usage(
        input_tokens=max(int(input), 0),
        output_tokens=max(int(output), 0),
        cached_input_tokens=max(int(cached), 0),
        cost_usd=or_absent(None if cost is None else max(round(cost, _COST_DIGITS), 0)),
    )


def with_cost(usage: Usage, cost: float) -> Usage:
    """The CLIs say that a call cost 0 when they know no price for its model, so 0 is no cost at all."""
    return make_usage(
        input=usage.input_tokens, output=usage.output_tokens, cached=usage.cached_input_tokens, cost=cost or None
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


def usage_since(earlier: Usage, now: Usage) -> Usage:
    """What a thread's running totals gained. Every turn reads input, so totals that did not grow began anew."""
    if now.input_tokens <= earlier.input_tokens:
        return now
    cost = given(now.cost_usd)
    return make_usage(
        input=now.input_tokens - earlier.input_tokens,
        output=now.output_tokens - earlier.output_tokens,
        cached=now.cached_input_tokens - earlier.cached_input_tokens,
        cost=None if cost is None else cost - (given(earlier.cost_usd) or 0),
    )
