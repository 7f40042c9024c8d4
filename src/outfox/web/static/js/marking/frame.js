// All that the sandboxed frame runs. The page's policy allows it by its hash.
// No program runs in the frame, and the frame heeds none, so none can make it navigate.
{
  /** @type {Promise<{url: string, kit: object}>} */
  let ready;
  /** @type {Worker | undefined} */
  let worker;

  /** @param {import("./sandbox.js").Kit} kit */
  const prepared = async ({ script, wasm, ...rest }) => ({
    url: URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
    kit: { ...rest, compiled: await WebAssembly.compile(wasm) },
  });

  // The first message has the kit. Each has a port, for a fresh worker in place of the last.
  addEventListener("message", async ({ source, data, ports: [port] }) => {
    if (source !== parent) return;
    try {
      const { url, kit } = await (ready ??= prepared(data));
      worker?.terminate();
      worker = new Worker(url);
      worker.postMessage(kit, [port]);
    } catch (error) {
      port.postMessage({ broken: String(error) });
    }
  });
}
