/** WebKit prints every page upright and shrunk, whatever the page asks for, so there the PDF is offered first. */
export const PRINTS_PAGES_WELL = navigator.vendor !== "Apple Computer, Inc.";
