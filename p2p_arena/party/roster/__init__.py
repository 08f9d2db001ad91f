"""Who is in the party: its peers, the people at them, and who counts toward a majority."""
