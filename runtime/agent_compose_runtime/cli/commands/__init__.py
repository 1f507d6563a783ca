"""One module for each command, with a function `run(args, cancel)` that returns its exit code."""
