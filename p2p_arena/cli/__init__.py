"""The commands. With `__main__`, the only place that prints or exits."""
