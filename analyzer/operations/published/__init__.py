"""Each user's own jobs, in a folder that only they can read.

What is published is the evidence that `privacy` lets a job's owner see. The user's `swhy` words it with the code that
words the database's, and can group it together with newer jobs from Slurm.
"""
