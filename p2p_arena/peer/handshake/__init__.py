"""Getting in: the exchange at a door that proves the lobby ID, and admission to the roster."""
