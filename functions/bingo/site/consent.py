"""What a subscriber agrees to. A subscription records the version, so add wordings and never edit one."""

WORDINGS = {
    1: "Quiero recibir por correo el boletín de quien edita este sitio. Puedo darme de baja cuando quiera.",
}
WORDING_VERSION = max(WORDINGS)
