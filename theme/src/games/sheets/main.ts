// The page of cards that the browser prints. The server draws all of it, so this script only helps it to print.

import "../printed.css";
import "./sheets.css";
import { PRINTS_PAGES_WELL } from "./browsers";

const address = location.href;
const [printButton, pdfLink] = [document.querySelector("#print"), document.querySelector("#pdf")];

// Some browsers print the address on every sheet whatever the margins, and it holds the batch's token.
const hideToken = () => history.replaceState(null, "", location.pathname);
addEventListener("beforeprint", hideToken);
addEventListener("afterprint", () => history.replaceState(null, "", address));
printButton?.addEventListener("click", () => {
  hideToken(); // WebKit hands the job to the browser before it sends `beforeprint`.
  print();
});

document.documentElement.classList.toggle("webkit", !PRINTS_PAGES_WELL);
if (!PRINTS_PAGES_WELL && printButton && pdfLink) {
  printButton.classList.remove("primary");
  pdfLink.classList.add("primary");
  printButton.before(pdfLink);
  document.querySelector("#prefer-pdf")?.removeAttribute("hidden");
}
