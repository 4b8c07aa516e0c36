/**
 * Makes a component that shows what the server drew in the element with this id, for what the page must show
 * before any script has run. Call it before mounting.
 */
export function served(id: string) {
  const element = document.getElementById(id) ?? "";
  return () => <div class="served" ref={(place) => place?.append(element)} />;
}
