/** Quotes for a POSIX shell, so that a name from a cluster stays one argument. */
const shellWord = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

export const shellCommand = (words: readonly string[]) => words.map(shellWord).join(" ");
