// What the runtime's process uses, from Linux's /proc.
import { readFileSync } from "node:fs";

function statusMB(pid: number, field: string): number {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) / 1024;
}

export const residentMB = (pid: number): number => statusMB(pid, "VmRSS");
export const peakMB = (pid: number): number => statusMB(pid, "VmHWM");

/** User and system time, which Linux counts in hundredths of a second. */
export function cpuMs(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ");
  return (Number(fields[13]) + Number(fields[14])) * 10;
}
