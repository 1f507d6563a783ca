"""What people read: stored runs, live progress and the state of the machine."""
