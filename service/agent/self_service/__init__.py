"""Answers written by code, from the tools' results, for when no model answers."""
