import { useState } from "react";

/** A text that outlasts a reload, where the browser's storage is on and has room. */
export function useKept(area: "localStorage" | "sessionStorage", key: string): [string, (text: string) => void] {
  const [text, setText] = useState(() => attempt(() => window[area].getItem(key)) ?? "");
  function keep(next: string): void {
    setText(next);
    attempt(() => window[area].setItem(key, next));
  }
  return [text, keep];
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
