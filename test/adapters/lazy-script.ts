// A scripted agent that loads a tool, calls it, and says what it got.
import { expect } from "vitest";
import { mockApi } from "../support/mock-api.js";
import { namesShown, recallIn } from "../support/tools.js";

export const LAZY = { tools: { "crm_*": { lazy: true } }, cache: { mark: true } };

export async function lazyAgent() {
  const bodies: any[] = [];
  const url = await mockApi((parts, body) => {
    const step = bodies.push(body);
    if (step === 1) return { name: "pinfold_recall", input: { tools: ["crm_find_refund"] } };
    return step === 2 ? { name: "crm_find_refund", input: { order_id: "7" } } : parts.at(-1)!.text;
  });
  return {
    url,
    bodies,
    /** `keepsTools`: the load leaves the request's tools as they were. `marks`: each request has markers. */
    verify(answer: string, { keepsTools, marks }: { keepsTools: boolean; marks: boolean }) {
      expect(answer).toContain("Refunded.");
      const loaded = ["crm_find_refund", "pinfold_recall"];
      expect(bodies.map((body) => namesShown(body).sort())).toEqual([["pinfold_recall"], loaded, loaded]);
      expect(recallIn(bodies[0]).description).toContain("\ncrm_find_refund: Finds one refund by its number.\n");
      expect(JSON.stringify(bodies[2].tools) === JSON.stringify(bodies[0].tools)).toBe(keepsTools);
      for (const body of bodies) expect(JSON.stringify(body).includes('"cache_control"')).toBe(marks);
    },
  };
}
