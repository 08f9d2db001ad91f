"""Phones as controllers at this computer: who gets in, what each shows, and what it asks for.

There is no I/O here. `PhoneHub` turns frames, snapshots and the time into frames and commands.
"""
