"""Reads the list of phrases that an organiser gives. `files` makes text of a file, and `reader` reads text.

Every list becomes a table. `sources` and `cells` make its rows, `table` leaves only its text, `columns`
joins the chosen ones into phrases, and `marks` strips their bullets and numbers.
"""
