// The page of cards that the browser prints.

import { byId } from "../../ui/dom.js";

const address = location.href;

// Some browsers print the address on every sheet whatever the margins, and it holds the batch's token.
const hideToken = () => history.replaceState(null, "", location.pathname);
addEventListener("beforeprint", hideToken);
addEventListener("afterprint", () => history.replaceState(null, "", address));
byId("print").addEventListener("click", () => {
  hideToken(); // WebKit hands the job to the browser before it sends `beforeprint`.
  print();
});

// WebKit prints every page upright and shrunk, whatever the page asks for.
if (navigator.vendor === "Apple Computer, Inc.") {
  document.documentElement.classList.add("webkit");
  const pdf = document.getElementById("pdf");
  if (pdf) {
    byId("print").classList.remove("primary");
    byId("print").before(pdf);
    pdf.classList.add("primary");
    byId("prefer-pdf").hidden = false;
  }
}
