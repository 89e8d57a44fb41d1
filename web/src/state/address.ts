// Keeps the address bar and the board in step, so that a reload loses nothing and the address is always shareable.
import { currentLink, loadLink } from "./actions";
import { game } from "./history";

/** Browsers limit how often a page may rewrite its address. */
const settleMs = 400;

export function followAddress() {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const open = () => {
    clearTimeout(timer);
    if (location.hash.length > 1) loadLink(location.hash);
  };
  const write = async () => {
    const before = location.hash;
    const link = await currentLink();
    if (location.hash === before) history.replaceState(null, "", link);
  };
  game.subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(() => void write(), settleMs);
  });
  addEventListener("hashchange", open);
  // This also cancels the write that subscribing began: an untouched page keeps its plain address.
  open();
}
