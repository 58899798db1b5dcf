// When the control that a keyboard has pressed goes away, the focus moves on to the next thing to do.

const NEXT = [".status .as-primary", ".cells[data-next] [tabindex='0']", ".status .button", ".cells [tabindex='0']"];

let pressed: Element | null = null;

addEventListener("keydown", () => (pressed = document.activeElement), true);
addEventListener("pointerdown", () => (pressed = null), true);

new MutationObserver(() => {
  if (!pressed || pressed.isConnected) return;
  pressed = null;
  if (document.activeElement !== document.body) return;
  NEXT.flatMap((selector) => document.querySelector<HTMLElement>(selector) ?? [])[0]?.focus();
}).observe(document.body, { subtree: true, childList: true });
