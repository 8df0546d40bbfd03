import { beforeAll, describe, expect, test } from "vitest";
import { FAILURE, testLog } from "../conversation/support/history.js";
import { gate, type Upstream } from "../worker/support/upstream.js";
import { AGENTS, PROVIDER_KEY, serverEvent } from "./support/agents.js";
import { RUNTIMES, type Server, serving } from "./support/runtimes.js";

describe.each(RUNTIMES)("in %s", (runtime) => {
  const running = serving(runtime);
  let server: Server;
  let upstream: Upstream;
  beforeAll(() => {
    ({ server, upstream } = running);
  });

  const JSON_TYPE = { "content-type": "application/json" };
  const STREAM_TYPE = { "content-type": "text/event-stream" };

  describe.each(AGENTS)("the $name SDK", (agent) => {
    test.each(["whole", "streamed"])("runs a tool loop, %s, on compacted requests", async (mode) => {
      let firstEvent = gate();
      upstream.answer = async (_, response) => {
        const turn = { number: upstream.seen.length, last: upstream.seen.length === 4 };
        if (mode === "whole") return response.writeHead(200, JSON_TYPE).end(JSON.stringify(agent.whole(turn)));
        const [first, ...rest] = agent.events(turn).map(serverEvent);
        firstEvent = gate();
        response.writeHead(200, STREAM_TYPE).write(first);
        // The rest is held back until the client has the first, so a proxy that buffers never finishes.
        await firstEvent.opened;
        response.end(rest.join(""));
      };

      const history = [...agent.start];
      for (;;) {
        history.push(
          ...(await agent.ask(server.direct, history, mode === "whole" ? undefined : () => firstEvent.open())),
        );
        const result = agent.result(history.at(-1), testLog(1800, `suite${history.length}`));
        if (!result) break;
        history.push(result);
      }

      expect(history).toHaveLength(8);
      expect(JSON.stringify(history.at(-1))).toContain("Done.");
      const { url, headers, body } = upstream.seen[3];
      expect(url).toMatch(agent.path);
      expect(headers[agent.keyHeader]).toContain(PROVIDER_KEY);
      expect(headers).not.toHaveProperty("x-pinfold-key");
      expect(body.length).toBeLessThan(JSON.stringify(history).length / 5);
      expect(String(body).split(FAILURE)).toHaveLength(4);
      expect(String(body)).not.toContain("pinfold_recall");
    });

    test.each([400, 429, 500])("gets the provider's %i as it would without the proxy", async (status) => {
      const error = JSON.stringify({ error: { code: status, message: "the provider's own words" } });
      upstream.answer = (_, response) => response.writeHead(status, JSON_TYPE).end(error);
      // The mock answers any path, so the SDK can also call it directly.
      const [direct, proxied] = await Promise.all(
        [upstream.url, server.direct].map((base) => agent.ask(base, agent.start).catch((thrown) => thrown)),
      );
      expect(proxied).toMatchObject({ status, name: direct.name, message: direct.message });
    });

    test("fails on a stream that is cut, and does not take it for finished", async () => {
      const firstEvent = gate();
      upstream.answer = async (_, response) => {
        response.writeHead(200, STREAM_TYPE).write(serverEvent(agent.events({ number: 1, last: true })[0]));
        await firstEvent.opened;
        response.destroy();
      };
      await expect(agent.ask(server.direct, agent.start, firstEvent.open)).rejects.toThrow(
        /connection to the provider was cut/,
      );
    });
  });
});
