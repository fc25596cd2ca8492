"""Scenarios, drills and benchmarks' tasks, on a throwaway Waybill. `serve` never imports this."""
