"""Host migration: finding the other peers, and choosing which of them to attach to."""
