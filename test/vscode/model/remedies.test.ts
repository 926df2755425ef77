import { expect, test } from "vitest";
import { endpointFor } from "../../../src/models/endpoint";
import { toModelError, unknownModel } from "../../../src/models/failure";
import { remediesFor } from "../../../src/vscode/model/remedies";

const endpoint = endpointFor("http://localhost/v1", "a-key", {});
const remediesAfter = (status: number, text: string) =>
  remediesFor(toModelError({ status, text, causes: [] }, endpoint).message, "openai");

test("a key is offered for a fault of the key, and not for want of credit", () => {
  expect(remediesAfter(401, "No.")).toEqual(["key", "model"]);
  expect(remediesAfter(402, "This API key has no credit.")).toEqual(["retry", "model"]);
});

test("a model that has gone can only be replaced", () => {
  expect(remediesFor(unknownModel("old", ["new"], endpoint).message, "openai")).toEqual(["model"]);
});
