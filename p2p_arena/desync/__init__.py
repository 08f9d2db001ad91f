"""Explaining a desync: the evidence, who is to blame, and what differs."""
