/** Files go by their last name, because one file is spelt in several ways. A clash only keeps more in view. */
export function fileName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}
