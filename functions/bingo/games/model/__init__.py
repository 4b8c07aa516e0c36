"""A game's records, which all share one partition.

The sort key of whatever the public may see starts with `play#`, so one list call reads a whole game without
its batches and tickets. Each commit by the organiser writes or checks the `Game` record, so nothing can be
added to a deleted game. service/tickets.py explains what a guest's commit does instead.
"""
