"""What the party has chosen to play, with its teams, queue, chat and standings."""
