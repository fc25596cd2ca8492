"""Logs, traces, metrics, alerts, switches and timers."""
