"""Measurements of quality and speed. Not installed."""
