"""Real peers on a virtual network and clock."""
