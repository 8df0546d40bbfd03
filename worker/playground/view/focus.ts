/** For a button that its own click removes. The focus goes to the part of the page that held it, and not to the top. */
export function leaving(action: () => void): (event: { currentTarget: HTMLElement }) => void {
  return ({ currentTarget }) => {
    currentTarget.closest<HTMLElement>("[tabindex='-1']")?.focus({ preventScroll: true });
    action();
  };
}
