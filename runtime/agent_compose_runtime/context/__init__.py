"""What the host leaves for an agent: identity, MPI catalog, skills and MCP servers."""
