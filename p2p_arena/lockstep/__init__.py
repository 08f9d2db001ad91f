"""What crosses a link, and the parts of lockstep: sealing, pacing, preview."""
