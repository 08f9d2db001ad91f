"""The web server, for the phones' page and the downloads. It is slow to load, so it loads late."""
