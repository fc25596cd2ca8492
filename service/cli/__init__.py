"""The `waybill` commands. Each loads only what it uses."""
