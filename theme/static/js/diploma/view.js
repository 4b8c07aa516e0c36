// A card's diploma as it stands now. The picture, the status and the captions all come from this, so they agree.

import { isErasing, isVerified, nickOf, titleOf } from "../cards/card.js";
import { isBehind } from "../cards/sync.js";
import { downloadWithHeaders } from "../core/api.js";
import { site } from "../core/site.js";
import { pictureFor } from "./pictures.js";
import { drawUnverified } from "./unverified.js";

/** @import { Card } from "../cards/card.js" */
/** @typedef {ReturnType<typeof diplomaOf>} Diploma */

/** @param {Card} card One with a sung bingo. */
export function diplomaOf(card) {
  const verified = isVerified(card);
  const isUnsent = verified ? card.unsentNick !== null || isErasing(card) : !card.trouble;
  const isInFlight = isUnsent && !isBehind();
  const nick = verified ? (card.nick ?? "") : nickOf(card);
  /** @param {"diploma" | "story"} kind */
  const pictureOf = (kind) =>
    verified
      ? pictureFor(
          `${kind} ${card.id} ${nick}`,
          `${kind === "story" ? "vertical" : kind}-bingo-${card.id}.png`,
          () => fetched(`/v/${card.id}/${kind}.png`),
        )
      : pictureFor(`unverified ${card.id} ${nick}`, "diploma-bingo-sin-verificar.png", async () => ({
          blob: await drawUnverified(card),
        }));
  return {
    card,
    verified,
    nick,
    isInFlight,
    /** The register still has a name that the player has changed. */
    isOutdated: verified && isUnsent,
    title: titleOf(card),
    onPaper: card.eventTitle !== null,
    url: site.url + (verified ? `/v/${card.id}` : ""),
    picture: () => (isInFlight ? null : pictureOf("diploma")),
    upright: () => (isInFlight ? null : pictureOf("story")),
  };
}

/** @param {string} path */
async function fetched(path) {
  const { blob, headers } = await downloadWithHeaders(path);
  if (blob.type !== "image/png") throw new TypeError("A captive portal has answered");
  return { blob, undrawn: decodeURIComponent(headers.get("X-Undrawn") ?? "") };
}
