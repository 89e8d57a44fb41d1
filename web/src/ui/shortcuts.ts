import { inTurn } from "../state/actions";
import { redo, undo } from "../state/history";

export function listenForShortcuts() {
  addEventListener("keydown", (event) => {
    // A text field has an undo of its own.
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    const isChoice = event.target instanceof HTMLInputElement && ["radio", "checkbox"].includes(event.target.type);
    const key = event.key.toLowerCase();
    if ((isTyping && !isChoice) || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    inTurn(key === "y" || event.shiftKey ? redo : undo);
  });
}
