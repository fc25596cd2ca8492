"""Lines: true sentences that code wrote, which a model puts in its reply by their ids."""
