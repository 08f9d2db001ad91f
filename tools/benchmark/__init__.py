"""Speed and size, beside their goals: `python -m tools.benchmark`."""
