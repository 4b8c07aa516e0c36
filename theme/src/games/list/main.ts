// The caller's list, which the server draws. All that it needs of a script is its button.

import "../room.css";

document.querySelector("#print")?.addEventListener("click", () => print());
