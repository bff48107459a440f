import { once } from "node:events";
import { createServer } from "node:http";

/** Opens someone else's page, on an origin of its own. Under the hostname localhost, it is another site too. */
export async function hostPage(site, t, body, { hostname = "127.0.0.1", ...options } = {}) {
  const server = createServer((_request, response) => {
    response.setHeader("Content-Type", "text/html; charset=utf-8");
    response.end(`<!doctype html><title>Docs</title>${body}`);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  const url = `http://${hostname}:${server.address().port}/`;
  return site.open(t, url, { origins: [url], ...options });
}
