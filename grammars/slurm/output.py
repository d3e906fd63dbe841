"""Slurm's own messages in a job's output."""

from grammars.slurm import clients, stepd

RULES = [*stepd.RULES, *clients.RULES]
