"""The rules of a solo card. Nothing here reads a store or a clock."""
