import "./own-game.css";

/** A game with its own list, or with numbers, has none of the site's look but one credit. */
export const showAsOwn = (isOwn = false) => document.body.toggleAttribute("data-own", isOwn);
