"""Checks what a runtime wrote: against the schemas, and against the rest of what it wrote."""
