// Runs in the browser before any page does (see next.config.js), and makes two libraries work under the Content-Security-Policy.
Object.assign(globalThis, {
  // Zod would try `new Function`. Its own `config()` sets this too, but would bring Zod into every page.
  __zod_globalConfig: { jitless: true },
  // A dialog adds a style element to stop the page from scrolling, and looks here for its nonce.
  __webpack_nonce__: document.querySelector<HTMLScriptElement>("script[nonce]")?.nonce,
});
