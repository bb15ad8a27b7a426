export const THEME_COOKIE = "fairlead_theme";
