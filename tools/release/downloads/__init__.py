"""Building the downloads: for each platform, a zip with its own Python and core."""
