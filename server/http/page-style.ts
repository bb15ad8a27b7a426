/** The colours are those of app/globals.css, which only a signed-in user can load. */
export const PAGE_STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f8fafc, #0b1120);
  --card: light-dark(#fff, #111a2e);
  --well: light-dark(#f1f5f9, #1b263d);
  --line: light-dark(#e2e8f0, #223049);
  --edge: light-dark(#cbd5e1, #3a4a66);
  --ink: light-dark(#0f172a, #e6ecf5);
  --muted: light-dark(#55657c, #9aabc4);
  --accent: light-dark(#1d4ed8, #2563eb);
  --accent-soft: light-dark(#eff6ff, #15254a);
  --link: light-dark(#1d4ed8, #8ab4ff);
  --bad: light-dark(#b91c1c, #fb8a8a);
  --bad-soft: light-dark(#fef0f0, #341720);
}
[data-theme="light"] { color-scheme: light; }
[data-theme="dark"] { color-scheme: dark; }
* { box-sizing: border-box; margin: 0; }
body {
  min-height: 100vh; padding: 14vh 1rem 2rem; overflow-wrap: anywhere; color: var(--ink);
  font: 0.875rem/1.5 Inter, system-ui, sans-serif; font-variant-ligatures: none;
  background: radial-gradient(50rem 26rem at 50% 0, var(--accent-soft), transparent) no-repeat var(--page);
}
header { display: flex; gap: 0.625rem; align-items: center; justify-content: center; font-size: 1.25rem; font-weight: 700; }
main {
  display: grid; gap: 1.25rem; max-width: 26rem; margin: 1.5rem auto 0; padding: 2rem; background: var(--card);
  border: 1px solid var(--line); border-radius: 0.75rem; box-shadow: 0 8px 24px #0f172a0f;
}
h1 { margin-bottom: 0.25rem; font-size: 1.25rem; line-height: 1.35; font-weight: 600; }
form { display: grid; gap: 0.5rem; }
label, strong { display: block; font-weight: 600; }
code { padding: 0.1em 0.3em; border-radius: 0.25rem; background: var(--well); font: 0.92em ui-monospace, monospace; }
input, .button { width: 100%; min-height: 2.5rem; padding: 0.5rem 0.75rem; border-radius: 0.5rem; font: inherit; color: inherit; }
input { border: 1px solid var(--muted); background: var(--card); }
input[aria-invalid="true"] { border-color: var(--bad); }
.button {
  display: grid; place-items: center; border: 1px solid var(--edge); background: var(--card);
  font-weight: 500; text-decoration: none; cursor: pointer;
}
form .button { margin-top: 0.5rem; }
.button:hover { background: var(--well); }
.primary, .primary:hover { border-color: var(--accent); background: var(--accent); color: #fff; }
.primary:hover { filter: brightness(0.92); }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
.muted { color: var(--muted); }
.or { display: flex; gap: 0.75rem; align-items: center; }
.or::before, .or::after { content: ""; flex: 1; border-top: 1px solid var(--line); }
.languages { display: flex; flex-wrap: wrap; gap: 0.25rem 1rem; justify-content: center; }
.languages a { padding: 0.25rem; color: var(--link); }
.languages [aria-current="true"] { color: inherit; font-weight: 600; text-decoration: none; }
.notice { padding: 0.75rem 1rem; border-radius: 0.5rem; background: var(--accent-soft); }
.notice[role="alert"] { background: var(--bad-soft); }
.notice[role="alert"] strong { color: var(--bad); }
`;
