/** Hands the user a file named for today, such as amoba-2026-05-01.sgf. */
export function download(stem: string, extension: string, contents: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents]));
  link.download = `${stem}-${new Date().toLocaleDateString("sv")}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
