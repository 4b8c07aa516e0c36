// A card's diploma as it is now. The picture and the captions both come from here, so they agree.

import { downloadWithHeaders } from "../../shared/api";
import { site } from "../../shared/site";
import { type Card, isVerified } from "../state/card";
import { isBehind } from "../state/sync";
import { hasUnsentHeading, nickOf, titleOf } from "./heading";
import { type PictureState, pictureOf } from "./pictures";
import { drawUnverified } from "./unverified";

export type Layout = "landscape" | "upright";
export type Diploma = ReturnType<typeof diplomaOf>;

const ON_SERVER = {
  landscape: { path: "diploma.png", prefix: "diploma" },
  upright: { path: "story.png", prefix: "vertical" },
};

/** For a card with a bingo. An unverified diploma has one picture, which is upright. */
export function diplomaOf(card: Card) {
  const verified = isVerified(card);
  const isUnsent = !card.trouble && (!verified || hasUnsentHeading(card));
  const isBeingSent = isUnsent && !isBehind();
  const nick = verified ? (card.nick ?? "") : nickOf(card);
  const title = verified ? titleOf(card, Boolean(card.feminine)) : titleOf(card);

  function picture(layout: Layout): PictureState {
    if (isBeingSent) return "loading";
    if (!verified)
      return pictureOf({
        key: `unverified ${card.id} ${title} ${nick}`,
        fileName: "diploma-bingo-sin-verificar.png",
        make: async () => ({ blob: await drawUnverified(card) }),
      });
    const { path, prefix } = ON_SERVER[layout];
    return pictureOf({
      key: `${layout} ${card.id} ${title} ${nick}`,
      fileName: `${prefix}-bingo-${card.id}.png`,
      make: () => fetchPicture(`/v/${card.id}/${path}`),
    });
  }

  return {
    verified,
    nick,
    title,
    description: `Diploma ${verified ? "" : "sin verificar "}de ${title}${nick && ` para ${nick}`}`,
    onPaper: card.eventTitle !== null,
    ownGame: card.isOwnEvent ? card.eventTitle : null,
    url: site.url + (verified ? `/v/${card.id}` : ""),
    /** The bingo or a change to it is on its way to the server, so the diploma is about to change. */
    isBeingSent,
    /** The server still has a name or a title that the player has changed. */
    isOutdated: verified && isUnsent,
    picture,
  };
}

async function fetchPicture(path: string) {
  const { blob, headers } = await downloadWithHeaders(path);
  if (blob.type !== "image/png") throw new TypeError("A captive portal has answered");
  return { blob, lacksLetters: Boolean(headers.get("X-Undrawn")) };
}
