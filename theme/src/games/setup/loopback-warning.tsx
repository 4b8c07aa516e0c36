import { site } from "../../shared/site";

const LOOPBACK = /^((.+\.)?localhost|127\.[\d.]+|\[::1\])$/;

/** Says so when the site's address exists only on this computer, since no phone could open its QR codes. */
export function LoopbackWarning({ id }: { id: string }) {
  const { hostname, host } = new URL(site.url);
  if (!LOOPBACK.test(hostname)) return null;
  return (
    <p class="notice" id={id}>{`${host} solo existe en este ordenador: ningún móvil podrá abrir este QR.`}</p>
  );
}
