const HERE = "http://console.invalid";
/** The path has to fit in a cookie while the user signs in at the identity provider. */
const MAX_LENGTH = 2000;

/** Where to go after signing in: the requested page if a browser would resolve it to this console, and otherwise `/`. */
export function returnPath(asked: string | null): string {
  if (!asked?.startsWith("/") || !URL.canParse(asked, HERE)) return "/";
  const { origin, pathname, search, hash } = new URL(asked, HERE);
  const path = pathname + search + hash;
  return origin === HERE && !/^\/(\/|auth\/)/.test(path) && path.length <= MAX_LENGTH ? path : "/";
}
