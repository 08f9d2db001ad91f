"""Lists of names, read from text as people really keep them."""
