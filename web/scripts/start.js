// The page's first script, which runs `main.js`.
//
// A sandboxed frame has no origin, so it can fetch neither modules nor files from a host that sends no
// CORS header. It can still run plain scripts, as this is. So `web/build` also writes the game's folder
// as one script, `everything.js`, and such a frame runs copies that are made from that.

{
  const folder = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  /**
   * The address of a copy of each file, by the file's name.
   * @type {Map<string, string>}
   */
  const copies = new Map();

  /** @param {Partial<HTMLScriptElement>} script */
  const run = (script) => {
    document.head.append(Object.assign(document.createElement("script"), script));
  };

  /**
   * Makes a copy of a file, and of those that it imports.
   * @param {string} name
   * @param {Record<string, string>} files Their content, in base64.
   * @returns {string}
   */
  const copyOf = (name, files) => {
    const made = copies.get(name);
    if (made) return made;
    const content = atob(files[name]);
    const bytes = new Uint8Array(content.length).map((_, index) => content.charCodeAt(index));
    let url = URL.createObjectURL(new Blob([bytes], { type: "application/wasm" }));
    if (name.endsWith(".js")) {
      const ownFolder = name.replace(/[^/]*$/, "");
      const script = new TextDecoder()
        .decode(bytes)
        .replace(/^((?:import|\}).* from )["']\.\/(.*)["']/gm, (_, start, imported) => {
          return `${start}"${copyOf(ownFolder + imported, files)}"`;
        });
      // A worker of a frame with no origin cannot read the frame's blobs.
      url = name.startsWith("worker/")
        ? `data:text/javascript,${encodeURIComponent(script)}`
        : URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    }
    copies.set(name, url);
    return url;
  };

  /** @param {Record<string, string>} files */
  const startFrom = (files) => {
    for (const name of Object.keys(files)) copyOf(name, files);
    run({ type: "module", src: copyOf("main.js", files) });
  };

  if (origin === "null") {
    Object.assign(window, { copies, startFrom });
    const observer = new IntersectionObserver((changes) => {
      if (!changes.some((change) => change.isIntersecting)) return;
      observer.disconnect();
      run({ src: new URL("everything.js", folder).href });
    });
    observer.observe(document.body);
  } else {
    // The large download need not wait for the scripts. A figure's waits until it is scrolled to.
    if (!/[#&]embed\b/.test(location.hash)) {
      const gameDownload = fetch(new URL("module.bin", folder));
      // The failure is shown by whoever takes the download over.
      gameDownload.catch(() => {});
      Object.assign(window, { gameDownload });
    }
    run({ type: "module", src: new URL("main.js", folder).href });
  }
}
