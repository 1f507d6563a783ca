"""A black-box conformance suite for implementations of agent-compose-runtime."""
