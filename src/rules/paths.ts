/** Files go by their last name, because one file is spelt in several ways. A clash only keeps more in view. */
export function fileName(path: string): string {
  let start = path.length;
  while (start > 0 && path[start - 1] !== "/" && path[start - 1] !== "\\") start--;
  return path.slice(start);
}

/** Each path once. Most calls name one or none, which is not worth a set. */
export function distinct(paths: string[]): string[] {
  return paths.length < 2 ? paths : [...new Set(paths)];
}

/** Whether a word looks like a file's name with an extension. */
export function isPath(word: string): boolean {
  return word.length < 300 && word.includes(".") && /^[^\s*$|<>{},;=-][^*$|<>{},;=\n]*\.[A-Za-z]\w{0,9}$/.test(word);
}
