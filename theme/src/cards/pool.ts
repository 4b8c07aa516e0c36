import { pageData } from "../shared/page-data";
import type { Situation } from "./rules/card";

/** The situations that new cards are dealt from. The solo page carries them, so dealing needs no network. */
export const pool = () => pageData<Situation[]>("pool");
