"""What every peer computes from its copy of the log: the match, its preview and its replay."""
