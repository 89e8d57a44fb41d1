// A file may be dropped, and an image or text pasted, anywhere on the page.
import { isImage } from "../model/files";
import { screen } from "../state/view";
import { open } from "./cards/PasteCard";

function take(event: Event, data: DataTransfer | null) {
  const [file] = data?.files ?? [];
  const text = data?.getData("text") ?? "";
  const isInField = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  // A spreadsheet puts a picture of its cells beside their text, and in a field the text is what is meant.
  if (isInField ? text !== "" || !file : text === "" && !file) return;
  event.preventDefault();
  if (screen.value !== "board" && !(file && isImage(file))) screen.value = "text";
  open(file ?? text);
}

export function listenForImports() {
  addEventListener("paste", (event) => {
    take(event, event.clipboardData);
  });
  addEventListener("drop", (event) => {
    take(event, event.dataTransfer);
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
