"""Bacalhau's messages."""
