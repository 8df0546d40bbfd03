/** At the first or last page it does nothing. It is never `disabled`, which would take the focus from it. */
export function PageButton({ label, turn }: { label: string; turn: (() => void) | false }) {
  return (
    <button type="button" aria-disabled={!turn} onClick={turn || undefined}>
      {label}
    </button>
  );
}

/** `offsets` are those of the pages so far, and `next` is that of the page after them, if there is one. */
export function PageButtons(props: {
  offsets: readonly number[];
  next: number | undefined;
  busy: boolean;
  onTurn(offsets: number[]): void;
}) {
  const { offsets, next, busy, onTurn } = props;
  if (offsets.length === 1 && next === undefined) return null;
  return (
    <footer class="turns">
      <PageButton label="Previous page" turn={offsets.length > 1 && (() => onTurn(offsets.slice(0, -1)))} />
      <PageButton label="Next page" turn={next !== undefined && (() => busy || onTurn([...offsets, next]))} />
    </footer>
  );
}
