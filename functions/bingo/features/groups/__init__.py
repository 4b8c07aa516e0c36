"""Groups: friends racing for the first bingo. docs/api-groups.md explains how they are stored."""
