"""Whose edit stands when two devices change the same cell, the name, or the gender of the title.

A card remembers the id of the last edit of each field. A device sends a *trail* with its edit: the id that
its user saw there, then those of its own edits since, ending with this one. If the remembered id is not on
the trail, somebody else has been there, and the user doesn't know it. The device's own ids are needed
because a request that failed looks just like one whose reply was lost.
"""

from collections.abc import Mapping, Sequence

Edits = Mapping[str, str]  # By field: a cell's number, NICK or FEMININE.
Trails = Mapping[str, Sequence[str]]

NICK, FEMININE = "nick", "feminine"
LONGEST_ID = 12
NO_TRAILS: Trails = {}


def is_informed(edits: Edits, trails: Trails, field: str) -> bool:
    """Whether the sender knew of the field's last edit. An edit with no trail always counts as informed."""
    return field not in edits or field not in trails or edits[field] in trails[field]


def id_of(trails: Trails, field: str, otherwise: str) -> str:
    return trails[field][-1] if field in trails else otherwise


def undoing(edit: str) -> str:
    """The edit id for clearing a cell. It names the cleared mark, so a resend of that mark is ignored."""
    return f"-{edit}"[:LONGEST_ID]


def was_undone(edits: Edits, trails: Trails, field: str) -> bool:
    return field in trails and edits.get(field) == undoing(trails[field][-1])
