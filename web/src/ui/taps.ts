// When a tap puts another control in its own place, a second tap on that spot was not meant for the new one.

import { dialogs } from "./dialogs";

const DOUBLE_TAP_MILLIS = 450;

const shield = document.createElement("div");
shield.className = "shield";
shield.onmousedown = (event) => event.preventDefault();

let endWatch = (): void => undefined;

const controlOf = (element: unknown): Element | null =>
  element instanceof Element ? element.closest("button, a, label") : null;
const nameOf = (control: Element): string | null => control.getAttribute("aria-label") ?? control.textContent;

function watch({ target, detail, clientX, clientY }: MouseEvent): void {
  const control = controlOf(target);
  // A key's click has no count.
  if (!control || detail === 0) return;
  endWatch();
  const name = nameOf(control);
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
  const observer = new MutationObserver(() => {
    shield.remove();
    const isSame = controlOf(document.elementFromPoint(clientX, clientY)) === control && nameOf(control) === name;
    // Outside an open dialog it would be inert.
    if (!isSame) (dialogs.peek().at(-1) ?? document.body).append(shield);
    observer.takeRecords();
  });
  observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  const timer = setTimeout(() => endWatch(), DOUBLE_TAP_MILLIS);
  endWatch = () => {
    clearTimeout(timer);
    observer.disconnect();
    shield.remove();
  };
}

addEventListener("click", watch, true);
