import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget } from "../../src/agent/budget";
import type { Usage } from "../../src/run/records";

const unspent = () => ({ calls: 0, costUsd: 0 }) as Usage & { costUsd: number };

test("spend never passes the budget, in whatever order calls end or fail", async () => {
  const calls = fc.array(
    fc.record({ worst: fc.nat(40), share: fc.nat(100), fails: fc.boolean(), priority: fc.nat(1) }),
    { maxLength: 20 },
  );
  await fc.assert(
    fc.asyncProperty(
      fc.scheduler(),
      calls,
      fc.nat(150),
      fc.nat(15),
      async (scheduler, calls, dollars, most) => {
        const spent = unspent();
        const budget = new Budget({ dollars, calls: most }, spent);
        const results = calls.map(({ worst, share, fails, priority }) =>
          budget.spend(worst, priority, async () => {
            await scheduler.schedule(Promise.resolve());
            spent.calls++;
            spent.costUsd += Math.floor((worst * share) / 100);
            if (fails) throw new Error("dropped");
          }),
        );
        await scheduler.waitFor(Promise.allSettled(results));
        expect(spent.costUsd).toBeLessThanOrEqual(dollars);
        expect(spent.calls).toBeLessThanOrEqual(most);
      },
    ),
  );
});

test("a call that would fit once others finish waits, and judging goes before writing", async () => {
  const spent = unspent();
  const budget = new Budget({ dollars: 10, calls: Infinity }, spent);
  const order: string[] = [];
  const call = (name: string, priority: number) =>
    budget.spend(7, priority, async () => {
      order.push(name);
      spent.costUsd += 2;
    });
  const results = await Promise.allSettled([call("first", 0), call("writer", 0), call("judge", 1)]);
  expect(order).toEqual(["first", "judge"]);
  expect(results[1]).toMatchObject({ reason: { ending: { status: "BUDGET_REACHED" } } });
});
