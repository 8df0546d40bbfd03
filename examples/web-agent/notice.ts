import { PinfoldError } from "pinfold";
import { ConflictError } from "pinfold/conversation";

/** An error that is written for the user. */
export class Notice extends Error {}

/** What to tell the user of any error. */
export function explain(error: unknown): string {
  if (error instanceof Notice) return error.message;
  if (error instanceof ConflictError) {
    const what = error.deleted ? "began a new chat" : "has added to this chat";
    return `Another tab ${what}, so nothing was written. This tab is now up to date.`;
  }
  if (error instanceof PinfoldError && error.code === "limit_exceeded") return "This chat is full. Begin a new one.";
  if (error instanceof PinfoldError) return "This chat cannot be read. Begin a new one.";
  if (error instanceof DOMException) {
    return "The browser could not keep the chat. Its storage may be full, or turned off for this site.";
  }
  console.error(error);
  return "Something went wrong in this page. The browser's console has the details.";
}
