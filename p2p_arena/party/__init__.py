"""The log, its entries, and their fold: roster, lobby rules, standings."""
