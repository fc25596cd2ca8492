"""A real conversation as a scenario, with the customer's details replaced."""
