"""What goes into a peer and comes out of it: commands, arrivals, effects, events, snapshots."""
