// All that the sandboxed frame runs. The page's policy allows it by its hash.
// No program runs in the frame, and the frame heeds none, so none can make it navigate.

addEventListener("message", function start({ source, data, ports }) {
  if (source !== parent) return;
  removeEventListener("message", start);
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  worker.postMessage(null, [...ports]);
  Object.assign(window, { worker }); // or it might be collected
});
