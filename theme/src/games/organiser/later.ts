// What calling and checking can do without. It is one file, which on-demand.tsx fetches.

export { HelpersSheet } from "../access/helpers-sheet";
export { KeySheet } from "../access/key-sheet";
export { DiplomaDialog } from "../checking/diploma-dialog";
export { DoorTab } from "../door/door-tab";
export { Projector } from "../screen/projector";
export { InPlayDialog } from "../selling/in-play-dialog";
export { Home } from "../setup/home";
export { Printing } from "../setup/printing";
export { keepPrintOptionsSaved } from "../setup/save-print-options";
export { Settings } from "../setup/settings";
