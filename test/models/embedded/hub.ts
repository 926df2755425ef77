import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export type Manner = "serves" | "stalls halfway" | "ignores ranges" | "refuses";

/** A model hub on the loopback that has one file, under any name. It behaves as `manners` say, a request at a time. */
export async function startHub(content: Buffer, manners: Manner[] = []) {
  const requests: { path?: string; from: number }[] = [];
  const server = createServer(({ url, headers }, response) => {
    const manner = manners[requests.length] ?? "serves";
    const from = manner === "ignores ranges" ? 0 : Number(/\d+/.exec(headers.range ?? "0")?.[0]);
    requests.push({ path: url, from });
    if (manner === "refuses") return void response.writeHead(403).end();

    response.writeHead(manner === "ignores ranges" ? 200 : 206, { "content-length": content.length - from });
    if (manner === "stalls halfway") response.write(content.subarray(from, content.length / 2));
    else response.end(content.subarray(from));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
