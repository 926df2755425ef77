import { startRelay } from "./relay.js";

const [folder, port = "0"] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node bench/relay/main.js <folder> [port]");
  process.exit(2);
}
const { url } = await startRelay(folder, Number(port));
console.log(`Requests will appear in ${folder}. Run Coppice with: --base-url ${url} --model relay`);
