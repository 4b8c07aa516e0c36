import { owner } from "../page-words";
import "./recovery.css";

export const PrivacyNotice = ({ withNewsletter }: { withNewsletter?: boolean }) => (
  <p class="hint small-print">
    Responsable: {owner().controller}. Tu correo sirve para recuperar tus cartones
    {withNewsletter && " y, solo si marcas la casilla, el boletín"}. Puedes acceder a tus datos, corregirlos o
    borrarlos. Con menos de 14 años, pide permiso en casa. <a href="/privacidad">Más sobre privacidad</a>.
  </p>
);
