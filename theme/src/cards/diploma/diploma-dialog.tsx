import { useLayoutEffect } from "preact/hooks";
import { Dialog } from "../../shared/dialog";
import { closeDialog } from "../open-dialog";
import type { Card } from "../state/card";
import { sync } from "../state/sync";
import { DiplomaView } from "./diploma-view";
import { followLastTitleChoice } from "./title-choice";

/** With `withFanfare`, the bingo has just been sung. */
export function DiplomaDialog({ card, withFanfare }: { card: Card; withFanfare?: boolean }) {
  useLayoutEffect(() => {
    if (withFanfare) followLastTitleChoice(card);
    else sync({ pull: card.id }); // An older diploma may have been changed on another device.
  }, []);

  return (
    <Dialog
      id="diploma"
      class={withFanfare ? "diploma fanfare" : "diploma"}
      title="Tu diploma"
      focusTitle
      onClose={closeDialog}
    >
      <DiplomaView card={card} />
    </Dialog>
  );
}
