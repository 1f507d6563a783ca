"""A resume: the earlier runs, the answers that they have paid for, and which of those are stale."""
