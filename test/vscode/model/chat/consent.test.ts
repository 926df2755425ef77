import { expect, test, vi } from "vitest";
import { Consent } from "../../../../src/vscode/model/chat/consent";

test("one refusal answers for every request that was waiting", async () => {
  const refusal = Object.assign(new Error("No."), { code: "NoPermissions" });
  const ask = vi.fn(() => Promise.reject(refusal));
  const consent = new Consent();
  const results = await Promise.allSettled([1, 2, 3].map(() => consent.pass(ask)));
  expect(results).toEqual(Array(3).fill({ status: "rejected", reason: refusal }));
  expect(ask).toHaveBeenCalledOnce();
});

test("any other error is its own request's alone", async () => {
  const consent = new Consent();
  const [first, second] = [consent.pass(() => Promise.reject(new Error("503"))), consent.pass(async () => 2)];
  await expect(first).rejects.toThrow("503");
  expect(await second).toBe(2);
});
