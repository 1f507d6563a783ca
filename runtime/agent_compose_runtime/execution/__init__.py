"""Running one command for the host, for `exec` and for the command mode of `stream`."""
