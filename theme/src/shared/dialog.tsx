import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { closeOnBack } from "./back-button";
import "./dialog.css";

interface Props {
  id: string;
  title: ComponentChildren;
  /** Called on Escape, Back and the close button. The owner must then stop drawing the dialog. */
  onClose(): void;
  titleId?: string;
  describedBy?: string;
  class?: string;
  /** The title takes the focus, for a dialog that is read before it is used. Else `autofocus` picks a child. */
  focusTitle?: boolean;
  /** For a dialog that has a way out among its own buttons. */
  withoutCloseButton?: boolean;
  children: ComponentChildren;
}

/** A modal dialog that is open for as long as it is drawn. The focus then returns to where it was. */
export function Dialog({ id, title, onClose, titleId = `${id}-title`, focusTitle, ...props }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    if (!dialog) return;
    dialog.showModal();
    dialog.scrollTop = 0;
    const forget = closeOnBack(dialog);
    return () => {
      forget();
      dialog.close();
    };
  }, []);

  const heading = (
    <h2 id={titleId} tabindex={focusTitle ? -1 : undefined} autofocus={focusTitle}>
      {title}
    </h2>
  );
  return (
    <dialog
      ref={ref}
      id={id}
      class={props.class}
      aria-labelledby={titleId}
      aria-describedby={props.describedBy}
      // The event comes late, and also after the owner has removed the dialog, perhaps to show another.
      onClose={(event) => event.currentTarget.isConnected && onClose()}
    >
      {props.withoutCloseButton ? (
        heading
      ) : (
        <div class="dialog-head">
          {heading}
          <button type="button" class="close" aria-label="Cerrar" onClick={onClose}>
            ×
          </button>
        </div>
      )}
      {props.children}
    </dialog>
  );
}
