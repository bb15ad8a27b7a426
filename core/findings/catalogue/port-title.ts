import { msg, type Text } from "../../language/text";

export const portTitle = ({ name, port }: { name?: string; port: number }): Text =>
  name ? `${name} (${port})` : msg("port {port}", { port });
