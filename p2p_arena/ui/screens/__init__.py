"""One module for each screen, and for each dialog over one."""
