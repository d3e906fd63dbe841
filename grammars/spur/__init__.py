"""Spur's daemons and commands."""
