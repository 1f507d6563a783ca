"""A user's schema: checking an answer, adapting the schema to a provider, and taking an answer out of text."""
