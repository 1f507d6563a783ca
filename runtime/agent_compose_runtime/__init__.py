"""The agent-compose guest runtime: it drives coding agents, and reports to the host in marked JSON lines."""

__version__ = "0.1.0"
