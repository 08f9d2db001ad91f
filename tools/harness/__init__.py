"""Rigs that tools and tests share: the virtual network, processes, windows and namespaces."""
