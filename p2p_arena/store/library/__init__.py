"""This machine's replays as a whole: listing, finding, marking and counting them."""
