"""Child processes, signals and cancellation."""
