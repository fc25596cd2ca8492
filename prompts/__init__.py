"""Every word that a model, a customer or an operator reads."""
