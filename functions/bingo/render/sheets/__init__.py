"""Sheets of printed cards. `design` lays a card out once; `pdf` and `svg` each draw that same design."""
