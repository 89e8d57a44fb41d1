// Workbox keeps a whole release for use offline, and replaces it only once it has the whole of the next.
import { requests } from "./actions";

export function workOffline() {
  // Browsers offer service workers only over HTTPS and on loopback. Without one the page works, but not offline.
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  const isReturning = navigator.serviceWorker.controller !== null;
  let isUntouched = true;
  for (const event of ["pointerdown", "keydown", "paste", "drop"])
    addEventListener(event, () => (isUntouched = false), true);

  async function takeNewRelease() {
    // Release 1.1 kept its files in caches that Workbox knows nothing of.
    const own = `lightsout ${new URL(".", location.href).href} `;
    for (const name of await caches.keys()) if (name.startsWith(own)) await caches.delete(name);
    // Somebody who has begun is left in peace, and gets the new release at the next visit.
    if (isReturning && isUntouched && requests.value === 0) location.reload();
  }
  navigator.serviceWorker.addEventListener("controllerchange", () => void takeNewRelease());
  navigator.serviceWorker.register("offline.js").catch(() => undefined);
}
