import assert from "node:assert/strict";
import * as fc from "fast-check";
import { abbreviateNames } from "../../../webview/matrix/abbreviate.ts";

const createLengthCheck = (maxLength) => (text) => text.length <= maxLength;

describe("Shortened label names", () => {
  it("keep the distinguishing part, wherever in the name it is", () => {
    const names = ["Entity-Origin(a,b)", "Entity-Destination(a,b)", "Entity-Destination(b,a)", "Other"];
    assert.deepEqual(abbreviateNames(names, createLengthCheck(15)), [
      "Enti…Orig…(a,b)",
      "Enti…Dest…(a,b)",
      "Enti…Dest…(b,a)",
      "Other",
    ]);
  });

  it("fit or stay whole, and never read the same", async () => {
    const name = fc.stringMatching(/^[ab]{1,9}([._-][abC1]{1,9}){0,3}$/);
    await fc.assert(
      fc.property(fc.uniqueArray(name), fc.integer({ min: 4, max: 24 }), (names, maxLength) => {
        const short = abbreviateNames(names, createLengthCheck(maxLength));
        assert.equal(new Set(short).size, names.length);
        assert.ok(short.every((each, index) => each.length <= maxLength || each === names[index]));
      }),
      { seed: 1 },
    );
  });
});
