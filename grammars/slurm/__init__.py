"""Slurm's daemons and commands."""
