// Loads the game and starts it.

import { isEmbedded } from "./address.js";
import { endIfTrap } from "./ending.js";
import start from "./lifelab.js";
import { showFailure, showProgress, startGraphics } from "./screen.js";
import { claimFolder } from "./tabs.js";

/** @returns {Promise<Response>} */
async function download() {
  const response = await fetch(new URL("lifelab_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // The browser keeps compiled code only for a response that comes to it untouched.
  let received = 0;
  const counter = new WritableStream({
    write: (chunk) => showProgress((received += chunk.length)),
  });
  response.clone().body?.pipeTo(counter).catch(console.error);
  return response;
}

async function main() {
  const ready = Promise.all([download(), isEmbedded || claimFolder()]);
  if (!startGraphics()) {
    return showFailure(
      "Lifelab needs WebGL2, which this browser lacks or has switched off. " +
        "Turn on graphics acceleration in its settings, or try another browser.",
    );
  }
  const [response] = await ready;
  await start({ module_or_path: response });
}

addEventListener("gameshown", () => {
  // Without it, as on plain HTTP, only playing offline is lost.
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
});

main().catch((error) => {
  console.error(error);
  if (endIfTrap(error)) return;
  showFailure(
    error instanceof WebAssembly.CompileError
      ? "This browser cannot run Lifelab, which needs WebAssembly with SIMD. Try a newer one."
      : "Lifelab could not be loaded. Check the connection, and reload.",
  );
});
