"""What several screens are built from: pages, dialogs, notices and the games' emblems."""
