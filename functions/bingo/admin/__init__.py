"""`bingo admin`: the operator's tasks."""
