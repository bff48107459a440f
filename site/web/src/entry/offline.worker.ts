// The service worker. The generator puts it at the root of the site, as offline.js.
import { answer } from "../offline/answer";
import { dropOldVersions, keepLanguage, keepOptional, renew } from "../offline/keep";

declare const self: ServiceWorkerGlobalScope;

self.addEventListener("install", (event) => event.waitUntil(renew().then(() => self.skipWaiting())));

self.addEventListener("activate", (event) => event.waitUntil(dropOldVersions().then(() => self.clients.claim())));

self.addEventListener("message", (event) => {
  const { language, assets = [] }: { language: string; assets?: string[] } = event.data;
  const kept = Promise.all([keepLanguage(language), keepOptional(assets)]).then(() =>
    event.source?.postMessage("kept"),
  );
  // A page that must hear of a failure too sends a port.
  const tell = (success: boolean) => () => event.ports[0]?.postMessage(success);
  event.waitUntil(kept.then(tell(true), tell(false)));
});

self.addEventListener("fetch", answer);
