// Opens what arrives on any page: a link in the address, or whatever is dropped or pasted.

import { PAGE_LINK, link } from "../app/route";
import { closeDialogs } from "../ui/dialogs";
import { cannotOpen, complain, launch } from "../ui/notices";
import { openFile, openLink, openText } from "./files";

link.subscribe((address) => {
  if (address === null) return;
  link.value = null;
  openLink(address).catch((error: unknown) => complain("link", error));
});

function receive(event: Event, data: DataTransfer | null): void {
  const text = data?.getData("text/plain").trim();
  // Office programs copy a picture of the text along with it. A file manager copies a file's name.
  const file = Array.from(data?.files ?? []).find(({ type }) => !text || !type.startsWith("image/"));
  const isTyping = event.target instanceof Element && event.target.matches(":read-write");
  if (text && isTyping && (!file || event.type === "paste")) return;
  const pageLink = PAGE_LINK.exec(text ?? "")?.[0];
  if (file) launch(cannotOpen(file.name), () => openFile(file));
  // An installed site has no address bar to paste it into.
  else if (pageLink && !text?.startsWith("(;")) location.hash = pageLink;
  else if (text) launch("text", () => openText(text));
  else return;
  event.preventDefault();
  // They would hide the game, or the message.
  closeDialogs();
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("paste", (event) => receive(event, event.clipboardData));
