"""The `stream` protocol: frames, and the session that answers them."""
