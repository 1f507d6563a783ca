"""JavaScript's JSON, text and patterns, which hashes and users' schemas depend on."""
