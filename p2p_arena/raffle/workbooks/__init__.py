"""Workbooks, read as their spreadsheet shows them.

The formats are read here, one cell at a time, for two reasons. A raffle must know which rows are
hidden and how a number is shown, which the fast libraries do not say. And those build a sheet's
whole rectangle first, so one far cell can abort the process, and the party with it.
"""
