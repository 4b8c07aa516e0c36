"""Small pure helpers that several parts use: ids, keys, typed text, dates and card shapes."""
