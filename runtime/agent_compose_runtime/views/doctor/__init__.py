"""`doctor`: whether this machine can run agents."""
