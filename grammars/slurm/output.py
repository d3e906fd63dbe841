"""Slurm's own messages in a job's output."""

from grammars.slurm import clients, launches, stepd

RULES = [*stepd.RULES, *launches.RULES, *clients.RULES]
