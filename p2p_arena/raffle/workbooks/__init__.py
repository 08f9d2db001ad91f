"""Workbooks, read as their spreadsheet shows them.

A raffle must know which rows are hidden and how a number is shown. openpyxl tells that of an .xlsx,
and xlrd of an .xls. Neither bounds its time or memory, so the limits are here. An .ods is read from
its XML, as odfpy only builds a tree of the same tags, and calamine tells neither of the two.
"""
