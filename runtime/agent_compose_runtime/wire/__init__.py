"""Bytes at the boundary: JavaScript's JSON and text, input files, atomic writes and marked lines."""
