"""What the shop's own people do and are told: accounts, the queue, takeover, rollbacks, notifications."""
