export const LANGUAGE_COOKIE = "fairlead_language";
