"""The look of Tanked!'s party modes."""
