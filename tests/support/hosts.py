"""How the two generations of the Go host log a stream's text, turn by turn."""


def earlier_host(frames):
    """It logs an event's `text`. With none, it logs the text of its `item`, less what it logged of that item so."""
    logged = {}

    def text_of(event):
        if event.get("text"):
            return event["text"]
        item = event.get("item", {})
        text = item.get("text") or item.get("aggregated_output") or ""
        before, logged[item.get("id")] = logged.get(item.get("id"), ""), text
        return text.removeprefix(before)

    return _by_turn(frames, text_of)


def later_host(frames):
    """It logs only the `text` of a `text_delta`."""
    return _by_turn(frames, lambda event: event["text"] if event.get("kind") == "text_delta" else "")


def _by_turn(frames, text_of):
    turns = [""]
    for frame in frames:
        if frame["type"] == "agent_event":
            turns[-1] += text_of(frame["event"])
        elif frame["type"] == "agent_turn_completed":
            turns.append("")
    return turns[:-1]
