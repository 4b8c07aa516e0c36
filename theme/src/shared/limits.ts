// The lengths and counts that the browser and the server both enforce. bingo/definitions.py says what each one limits.

export { limits as LIMITS } from "../../../functions/bingo/definitions.json";
