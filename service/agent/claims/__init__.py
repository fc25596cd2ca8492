"""The local check of a model's reply against the journal and the tool results."""
