"""Stored runs, as text, JSON or a page."""
