"""A raffle's list of names, read from text and workbooks as people really keep them."""
