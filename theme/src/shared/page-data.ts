/** Data that a template put in the page, in the JSON script element with this id. */
export const pageData = <Data>(id: string): Data =>
  JSON.parse(document.getElementById(id)?.textContent ?? "null");
