import assert from "node:assert/strict";
import * as fc from "fast-check";
import { applyInterpretation, assignRole, getAssignments, removeName } from "../../../webview/role-editor/mapping.ts";

const availableRoles = ["id", "text", "time", "gold", "prediction", "scores"];
const file: any = {
  modelNames: [],
  columns: ["a", "b", "c", "d", "e"],
  availableRoles,
  inferredColumns: { id: ["a"], text: ["b"], gold: ["c"] },
};

describe("The role editor's mapping", () => {
  it("shows the role that was last chosen for a column, and gives no other column a new role", async () => {
    const choice = fc.tuple(fc.constantFrom(...file.columns), fc.constantFrom<any>(undefined, ...availableRoles));
    const property = fc.asyncProperty(fc.array(choice, { maxLength: 12 }), async (choices) => {
      let mapping = {};
      for (const [column, role] of choices) {
        const before = getAssignments(mapping, file);
        mapping = assignRole(mapping, file, [column], role);
        const after = getAssignments(mapping, file);
        assert.equal(after.get(column)?.role, role);
        for (const [other, { role: otherRole }] of after)
          if (other !== column) assert.equal(otherRole, before.get(other)?.role);
      }
    });
    await fc.assert(property, { seed: 1 });
  });

  it("turns off inference for a role whose column was taken", () => {
    assert.deepEqual(assignRole({}, file, ["a", "b"], undefined).columns, { id: "", text: [] });
  });

  it("lists score columns in the order of the header", () => {
    const mapping = assignRole(assignRole({}, file, ["e"], "scores"), file, ["d"], "scores");
    assert.deepEqual(mapping.columns, { scores: ["d", "e"] });
  });

  it("infers a role again once its missing column is removed", () => {
    const mapping = { columns: { gold: "absent" } };
    assert.equal(getAssignments(mapping, file).get("c"), undefined);
    assert.deepEqual(getAssignments(removeName(mapping, file, "gold", "absent"), file).get("c"), {
      role: "gold",
      isInferred: true,
    });
  });

  it("applies an interpretation of a model to the glob that the model came from", () => {
    const glob: any = { modelKey: "all", modelNames: ["x", "y"] };
    const mapping = applyInterpretation({ models: { all: { id: "k" } } }, [glob], {
      models: { y: { prediction: "p" } },
    });
    assert.deepEqual(mapping.models, { all: { id: "k", prediction: "p" } });
  });
});
