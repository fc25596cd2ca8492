"""The one path that every change takes. docs/architecture.md follows one through it."""
