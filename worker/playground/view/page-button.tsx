/** At the first or last page it does nothing. It is never `disabled`, which would take the focus from it. */
export function PageButton({ label, turn }: { label: string; turn: (() => void) | false }) {
  return (
    <button type="button" aria-disabled={!turn} onClick={turn || undefined}>
      {label}
    </button>
  );
}
