import { explain } from "../core/api.js";

/**
 * Runs `action` when the form is sent, one at a time. A refusal shows in the form's `.error`, and what was
 * typed stays.
 * @param {HTMLElement} form
 * @param {() => Promise<unknown>} action
 */
export function onSubmit(form, action) {
  const error = /** @type {HTMLElement} */ (form.querySelector(".error"));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    error.textContent = "";
    try {
      await action();
    } catch (failure) {
      error.textContent = explain(failure);
      error.scrollIntoView({ block: "nearest" });
    } finally {
      form.removeAttribute("aria-busy");
    }
  });
}
