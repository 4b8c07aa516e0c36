"""Groups: friends racing for the first bingo. docs/architecture.md explains how the races are settled."""
