"""Tells you why your cluster jobs failed."""
