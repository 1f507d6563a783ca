"""One module for each command: its options, and a function that says whether it succeeded."""
