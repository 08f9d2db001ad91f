"""The parsers as fuzz targets, with their seeds.

A target takes any bytes, and says whether it got through to the end. Whatever it raises is a fault.
"""
