"""A raffle that anybody can check: its list, how it gets its seed, and the earlier ones."""
