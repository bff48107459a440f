import { assetURL } from "../assets";
import { rootURL } from "../page";

const page = document.documentElement.dataset;

/** These programs are large, and each is kept only once a page has loaded the asset beside it. */
const signsOfUse = Object.entries({
  "hooks.wasm": "hooks.worker.js",
  "history.wasm": "history.worker.js",
  "folder.wasm": "folder.wasm",
});

function usedAmong(loads: Pick<Performance, "getEntriesByName">): string[] {
  return signsOfUse.filter(([, sign]) => loads.getEntriesByName(assetURL(sign)).length).map(([name]) => name);
}

/** Lets a shared link have the connection to itself while it opens. */
const linkHeadStart = 5000;

/**
 * Has the service worker keep the site in this language, from the first use of the playground on:
 * typing or clicking in it, or opening a link to it.
 */
export async function offerOffline(): Promise<void> {
  if (!("serviceWorker" in navigator) || window !== window.top) return;
  const scope = rootURL("");
  try {
    const installed = (await navigator.serviceWorker.getRegistration(scope))?.scope === scope;
    if (!installed) {
      await firstUse;
      await navigator.serviceWorker.register(rootURL("offline.js"));
    }
    navigator.serviceWorker.onmessage = () => {
      page.offline = "ready";
    };
    const registration = await navigator.serviceWorker.ready;
    const askToKeep = (): void =>
      registration.active?.postMessage({ language: page.language, assets: usedAmong(performance) });
    new PerformanceObserver((loads) => usedAmong(loads).length > 0 && askToKeep()).observe({ type: "resource" });
    navigator.serviceWorker.addEventListener("controllerchange", askToKeep);
    askToKeep();
  } catch {
    // Storage is blocked. The site still works online.
  }
}

const firstUse = new Promise<unknown>((resolve) => {
  if (page.path !== "play/") return;
  for (const type of ["input", "keydown", "click", "paste", "drop"]) {
    document.querySelector("main")?.addEventListener(type, resolve, { capture: true, once: true });
  }
  if (location.hash) setTimeout(resolve, linkHeadStart);
});
