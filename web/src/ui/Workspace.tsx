import type { ComponentChildren } from "preact";

interface Props {
  /** Above the board on a phone, and above the panel on a desktop. */
  top: ComponentChildren;
  board: ComponentChildren;
  children: ComponentChildren;
}

export function Workspace({ top, board, children }: Props) {
  return (
    <div class="workspace">
      <div class="workspace-top">{top}</div>
      <div class="workspace-board">{board}</div>
      <div class="workspace-panel">{children}</div>
    </div>
  );
}
