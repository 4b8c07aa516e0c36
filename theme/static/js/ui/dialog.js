/**
 * Opens a dialog as if for the first time: at its top, and without the errors of the last.
 * @param {HTMLDialogElement} dialog
 */
export function openDialog(dialog) {
  for (const error of dialog.querySelectorAll(".error")) error.textContent = "";
  for (const field of dialog.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}
