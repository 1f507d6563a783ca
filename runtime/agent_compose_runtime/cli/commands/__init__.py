"""One module for each command, with a function `run(args, environment, cancellation)` that returns its exit code."""
