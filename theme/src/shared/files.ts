const LONG_ENOUGH = 60_000;

/** Hands the person a file that was made or fetched here. */
export function saveFile(blob: Blob, name: string) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LONG_ENOUGH);
}
