"""Running a provider: one launch, a conversation of turns, and the loop of retries and repairs."""
