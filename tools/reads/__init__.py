"""The tools that change nothing in the shop."""
