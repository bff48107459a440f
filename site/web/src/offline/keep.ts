// What the service worker stores: one cache for each deployment.

declare const self: ServiceWorkerGlobalScope;

/** Written by the generator. Addresses are relative to the root of the site. */
declare const MANIFEST: {
  version: string;
  shared: string[];
  languages: Record<string, string[]>;
  /** By plain name, the assets that are kept only on request. */
  optional: Record<string, string>;
};

/** Several copies of the site may share an origin, and so its caches. */
const prefix = `permplay ${self.registration.scope} `;
const current = prefix + MANIFEST.version;

const absolute = (address: string): string => new URL(address, self.registration.scope).href;

/** The names of this site's caches, oldest first. */
async function versions(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(prefix));
}

/** An asset's name holds its hash, so a copy in any deployment's cache is right. */
export function storedAsset(url: string): Promise<Response | undefined> {
  return caches.match(url, { ignoreVary: true });
}

export function storedPage(url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName: current, ignoreVary: true });
}

export const isAsset = (url: string): boolean => url.startsWith(absolute("assets/"));

async function keep(url: string): Promise<void> {
  if (await storedPage(url)) return;
  const response = await (isAsset(url) ? ((await storedAsset(url)) ?? fetch(url)) : fetch(url, { cache: "no-cache" }));
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  await (await caches.open(current)).put(url, response);
}

export async function keepOptional(names: string[]): Promise<void> {
  const wanted = Object.entries(MANIFEST.optional).filter(([name]) => names.includes(name));
  await Promise.all(wanted.map(([, address]) => keep(absolute(address))));
}

/** Stores what a language lacks. Assets come first, so that no stored page is without them. */
export async function keepLanguage(language: string): Promise<void> {
  const urls = [...MANIFEST.shared, ...(MANIFEST.languages[language] ?? [])].map(absolute);
  await Promise.all(urls.filter(isAsset).map(keep));
  await Promise.all(urls.map(keep));
}

/** Stores this deployment's form of all that the last one kept. If that fails, the last one stays. */
export async function renew(): Promise<void> {
  const last = (await versions()).findLast((name) => name !== current);
  if (!last) return;
  const kept = (await (await caches.open(last)).keys()).map((request) => request.url).join(" ");
  try {
    for (const language of Object.keys(MANIFEST.languages)) {
      if (kept.includes(absolute(`assets/messages-${language}-`))) await keepLanguage(language);
    }
    const unhashed = kept.replace(/-\w+(?=\.\w+( |$))/g, "");
    await keepOptional(Object.keys(MANIFEST.optional).filter((name) => unhashed.includes(`assets/${name}`)));
  } catch (error) {
    await caches.delete(current);
    throw error;
  }
}

/** The deployment before this one stays too, for tabs that are still open on it. */
export async function dropOldVersions(): Promise<void> {
  const old = (await versions()).filter((name) => name !== current);
  await Promise.all(old.slice(0, -1).map((name) => caches.delete(name)));
}
