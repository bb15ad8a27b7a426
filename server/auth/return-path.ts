const HERE = "http://console.invalid";
/** It has to fit in a cookie while the user is at the identity provider. */
const MAX_LENGTH = 2000;

/** Where to go after signing in: the page that was asked for if it is one of ours, read as a browser reads it. */
export function returnPath(asked: string | null): string {
  if (!asked?.startsWith("/") || !URL.canParse(asked, HERE)) return "/";
  const { origin, pathname, search, hash } = new URL(asked, HERE);
  const path = pathname + search + hash;
  return origin === HERE && !/^\/(\/|auth\/)/.test(path) && path.length <= MAX_LENGTH ? path : "/";
}
