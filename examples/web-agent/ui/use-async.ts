import { useEffect, useState } from "react";
import { explain } from "../notice.js";

/** The outcome of the latest `work`, which must be memoised. The one before stays until then. */
export function useAsync<Value>(work: () => Promise<Value>): { value?: Value; problem?: string } {
  const [outcome, setOutcome] = useState({});
  useEffect(() => {
    let isLatest = true;
    work().then(
      (value) => isLatest && setOutcome({ value }),
      (error) => isLatest && setOutcome({ problem: explain(error) }),
    );
    return () => {
      isLatest = false;
    };
  }, [work]);
  return outcome;
}
