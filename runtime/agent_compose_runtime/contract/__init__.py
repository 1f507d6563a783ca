"""The runtime's way to the contract: its schemas, and JSON values as its models."""
