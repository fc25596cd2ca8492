"""A turn: from a customer's message to its reply."""
