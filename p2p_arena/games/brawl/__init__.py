"""The party modes of Tanked!: rounds, frenzy and hill."""
