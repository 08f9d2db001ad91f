"""What follows a match: its result, the vote in a cup, and the podium."""
