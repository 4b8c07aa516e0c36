/** The footer's «Mi cartón» opens the solo game. In a called game, the player means the card that they hold. */
export function pointOwnCardLinkAt(href: string) {
  const link = document.querySelector<HTMLAnchorElement>('.colophon a[href="/"]');
  link?.setAttribute("href", href);
  link?.addEventListener("click", () => scrollTo(0, 0));
}
