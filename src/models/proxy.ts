import { type Dispatcher, EnvHttpProxyAgent, Pool } from "undici";
import type { Environment } from "./endpoint";
import { ModelError } from "./error";
import { NoTunnel } from "./failure";

/** `undefined` if no proxy is set. */
export function proxyAgent(env: Environment): Dispatcher | undefined {
  const setting = (name: string): string => (env[name] || env[name.toUpperCase()] || "").trim();
  // Other tools take a bare `proxy:3128`, so people have it set that way.
  const address = (name: string): string => setting(name).replace(/^(?!$|\w+:\/\/)/, "http://");
  const proxies = { httpProxy: address("http_proxy"), httpsProxy: address("https_proxy") };
  if (!proxies.httpProxy && !proxies.httpsProxy) return undefined;
  try {
    return new EnvHttpProxyAgent({ ...proxies, noProxy: setting("no_proxy"), clientFactory: toProxy });
  } catch {
    throw new ModelError("setup", "HTTPS_PROXY and HTTP_PROXY must be addresses such as http://proxy:3128.");
  }
}

/** Marks the proxy's failures as its own. They would otherwise read as those of the server behind it. */
function toProxy(proxy: URL, options: object): Dispatcher {
  const pool = new Pool(proxy.origin, options);
  const connect = pool.connect.bind(pool);
  return Object.assign(pool, {
    async connect(target: Dispatcher.ConnectOptions): Promise<Dispatcher.ConnectData> {
      const tunnel = await connect(target).catch((cause: unknown) => {
        throw new NoTunnel(proxy.host, undefined, cause);
      });
      if (tunnel.statusCode === 200) return tunnel;
      tunnel.socket.on("error", () => undefined).destroy();
      throw new NoTunnel(proxy.host, tunnel.statusCode);
    },
  });
}
