"""What the tests share: a scratch sandbox, stand-in providers, and the schemas."""
