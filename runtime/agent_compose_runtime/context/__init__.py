"""The roots, and what the host or the workspace leaves for an agent: identity, catalog, skills, roles and servers."""
