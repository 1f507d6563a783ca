"""The failures of an ACP agent that the runtime knows by their words."""

LOST_THREAD = "the ACP agent could not load its thread"
