// What the organiser's forms and panels share.

import { ApiError } from "../core/api.js";
import { site } from "../core/site.js";
import { byId } from "../ui/dom.js";

/** @import {Prize} from "../rules/prizes.js" */

/**
 * A fault that the page finds by itself, shown as the server's refusals are.
 * @param {string} message
 */
export const invalid = (message) => new ApiError("invalid", message, 400);

/**
 * Waits for a pause in the typing.
 * @param {() => void} action
 */
export function debounced(action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, 300);
  };
}

/** @param {string} id */
export const input = (id) => byId(id, HTMLInputElement);

/** @param {HTMLFormElement} form */
export const chosenPrizes = (form) => /** @type {Prize[]} */ (new FormData(form).getAll("prizes"));

/**
 * @param {string} typed
 * @returns {number} NaN unless it is a whole number, with or without its thousands' point.
 */
export const wholeNumber = (typed) =>
  /^(\d{1,9}|\d{1,3}[. ]\d{3})$/.test(typed.trim()) ? Number(typed.replace(/\D/g, "")) : Number.NaN;

/** @param {number} number */
export const spelt = (number) => number.toLocaleString("es-ES");

const LOOPBACK = /^((.+\.)?localhost|127\.[\d.]+|\[::1\])$/;

/** Why no phone could open a QR code of this site, or nothing. */
export function codeWarning() {
  const { hostname, host } = new URL(site.url);
  return LOOPBACK.test(hostname)
    ? `${host} solo existe en este ordenador: ningún móvil podrá abrir este QR.`
    : "";
}
