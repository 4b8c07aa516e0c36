// /g/{id} of a group that is no more. A former member gets the last standings that they saw.

import * as notes from "../cards/group-notes.js";
import { byId, pageData, setText } from "../ui/dom.js";
import { row } from "./rows.js";
import { asOf, lastVerdict } from "./words.js";

const note = notes.get(pageData("group-id"));
if (note?.latest && note.at) {
  const { name, latest, at } = note;
  byId("board").hidden = false;
  setText(byId("gone-name"), name);
  setText(byId("age"), asOf(at));
  setText(byId("verdict"), lastVerdict(latest));
  byId("standings").replaceChildren(...latest.members.map((member) => row(member, latest)));
}
