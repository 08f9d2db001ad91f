"""Tanked!"""
