"""The rules of a group. Nothing here reads a store or a clock."""
