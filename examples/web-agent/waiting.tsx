import { useEffect, useState } from "preact/hooks";

/** The sign that the agent is at work, with the seconds since it was drawn. */
export function Waiting() {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const start = Date.now();
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - start) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <p class="waiting">
      <span role="status">Waiting for the model…</span> {seconds > 1 && `${seconds} s`}
    </p>
  );
}
