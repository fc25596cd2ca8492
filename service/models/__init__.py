"""The vendors' adapters, and what models may spend."""
