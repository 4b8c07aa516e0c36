"""The email routes of the API, and the page that leaves the newsletter."""
