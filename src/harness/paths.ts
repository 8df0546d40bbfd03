/** Files go by their last name, because one file is spelt in several ways. A clash only keeps more in view. */
export function fileName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

/** Whether a word looks like a file's name with an extension. */
export function isPath(word: string): boolean {
  return word.length < 300 && /^[^\s*$|<>{},;=-][^*$|<>{},;=\n]*\.[A-Za-z]\w{0,9}$/.test(word);
}
