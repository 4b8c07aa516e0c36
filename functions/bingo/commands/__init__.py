"""What each `bingo` subcommand does."""
