"""The boundary to the C core: worlds, their inputs and their named fields."""
