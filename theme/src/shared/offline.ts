/**
 * Asks the service worker to keep this page, so that it opens with no network. Resolves to false where
 * that can't be done, as over plain HTTP.
 */
export async function keepOffline(): Promise<boolean> {
  try {
    const workers = navigator.serviceWorker;
    if (!(await workers.register("/sw.js"))) return false;
    await workers.ready;
    workers.addEventListener("controllerchange", askToKeep);
    return await askToKeep();
  } catch {
    return false;
  }
}

async function askToKeep(): Promise<boolean> {
  const { active } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  active?.postMessage({ keep: location.pathname.replace(/(.)\/$/, "$1") }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}
