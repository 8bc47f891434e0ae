// Loads the game and starts it.

import { isEmbedded } from "./address.js";
import { endIfTrap } from "./ending.js";
import { scrolledTo } from "./guest.js";
import start from "./lifelab.js";
import { fetchPacked, withLessMemory } from "./loading.js";
import { showFailure, showProgress, startGraphics } from "./screen.js";
import { openStorage } from "./storage.js";
import { claimFolder } from "./tabs.js";

async function main() {
  if (isEmbedded) await scrolledTo();
  const ready = Promise.all([
    fetchPacked("module.bin", showProgress),
    isEmbedded || claimFolder().then(openStorage),
  ]);
  if (!startGraphics()) {
    return showFailure(
      "Lifelab needs WebGL2, which this browser lacks or has switched off. " +
        "Turn on graphics acceleration in its settings, or try another browser.",
    );
  }
  const [response] = await ready;
  try {
    await start({ module_or_path: response });
  } catch (error) {
    // A phone may refuse to set aside as much memory as the game asks for.
    if (!(error instanceof RangeError)) throw error;
    await start({ module_or_path: await withLessMemory(await fetchPacked("module.bin")) });
  }
}

addEventListener("gameshown", async () => {
  try {
    await navigator.serviceWorker?.register("service-worker.js");
  } catch {
    // Without it, as on plain HTTP or in a sandboxed frame, only playing offline is lost.
  }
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
