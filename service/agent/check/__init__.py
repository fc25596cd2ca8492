"""The check on a model's own words. docs/reply-check.md says what it guarantees."""
