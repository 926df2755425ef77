import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { onTestFinished } from "vitest";

/** The settings that make a loopback server look hosted: a made-up name, and a proxy that leads only to that server. */
export async function asHosted({ url }: { url: string }) {
  const clients = new Set<Duplex>();
  const proxy = createServer().on("connect", (_request, client: Duplex) => {
    clients.add(client);
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(client, connect(Number(new URL(url).port), "127.0.0.1"), client, () => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    proxy.close();
    for (const client of clients) client.destroy();
  });
  const { port } = proxy.address() as AddressInfo;
  return { baseUrl: "http://models.invalid", env: { HTTP_PROXY: `http://127.0.0.1:${port}` } };
}
