// The tabs of an open game: what each one draws, and who has it.

import type { FunctionComponent } from "preact";
import { CallingTab } from "../calling/calling-tab";
import { CheckPanel } from "../checking/check-panel";
import { PrizesTab } from "../checking/prizes-tab";
import type { Desk, Tab } from "../state/desk";
import type { SavedGame } from "../state/saved-games";
import { OnDemand } from "./on-demand";

export const PANELS: Record<Tab, FunctionComponent<Desk>> = {
  imprimir: (now) => <OnDemand draw={({ Printing }) => <Printing {...now} />} />,
  moviles: (now) => <OnDemand draw={({ DoorTab }) => <DoorTab {...now} />} />,
  cantar: CallingTab,
  comprobar: (now) => (
    <div class="night narrow">
      <CheckPanel {...now} />
    </div>
  ),
  premios: PrizesTab,
  ajustes: (now) => <OnDemand draw={({ Settings }) => <Settings {...now} />} />,
  llave: (now) => <OnDemand draw={({ KeySheet }) => <KeySheet {...now} />} />,
  ayudantes: (now) => <OnDemand draw={({ HelpersSheet }) => <HelpersSheet {...now} />} />,
  proyector: (now) => <OnDemand draw={({ Projector }) => <Projector {...now} />} />,
};

export const TAB_BAR: [Tab, string][] = [
  ["imprimir", "Imprimir"],
  ["moviles", "Móviles"],
  ["cantar", "Cantar"],
  ["comprobar", "Comprobar"],
  ["premios", "Premios"],
  ["ajustes", "Ajustes"],
];

const FOR_HELPERS: Tab[] = ["moviles", "comprobar", "premios", "ajustes"];

export const mayOpen = ({ isHelper }: SavedGame, tab: Tab): boolean => !isHelper || FOR_HELPERS.includes(tab);
