"""Email addresses: linking one to a card, the recovery mail and the newsletter."""
