"""What a customer's message means, worked out locally and without a model."""
