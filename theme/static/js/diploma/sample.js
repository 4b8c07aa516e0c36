// The sample diploma, for whoever has yet to earn one.

import { openDialog } from "../ui/dialog.js";
import { byId } from "../ui/dom.js";

export function startSample() {
  const image = byId("sample-picture", HTMLImageElement);
  for (const event of ["load", "error"]) {
    image.addEventListener(event, () => {
      image.hidden = event === "error";
      byId("sample-missing").hidden = !image.hidden;
    });
  }
  for (const link of document.querySelectorAll("a[data-sample]")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      image.src = link.getAttribute("href") ?? "";
      openDialog(byId("sample-dialog", HTMLDialogElement));
    });
  }
}
