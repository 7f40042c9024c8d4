// Says so if the page cannot work here. A plain script, since modules may be what is failing.

document.getElementById("needs-server").hidden = location.protocol !== "file:";
document.getElementById("needs-browser").hidden =
  "CompressionStream" in window && "WebAssembly" in window && CSS.supports("selector(:has(a))");
