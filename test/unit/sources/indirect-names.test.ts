import assert from "node:assert/strict";
import { assertAnnotatedLocations, createIndexedWorkspace } from "./workspace.ts";

const WORDS = "red green blue cyan pink grey teal gold lime navy".split(" ");

/** Returns the lines of each of `names`, traced together with `WORDS`. A candidate's line ends in "?". */
async function traceLines(code: string, names: string[]) {
  const { index } = await createIndexedWorkspace({ "train.py": code });
  return index
    .trace([...names, ...WORDS])
    .slice(0, names.length)
    .map((sites) => sites.map(({ line, isCandidate }) => `${line}${isCandidate ? "?" : ""}`).join());
}

describe("Tracing names that no single literal spells", () => {
  it("traces a name concatenated from variables to the concatenation", () =>
    assertAnnotatedLocations({
      "features.py": `
def features(left, right, other):
    a = "left=" + left  # => left=x
    b = "right=" + right
    feats = [a]
    feats.append(a + b)  # => left=xright=y
    feats.append(f"{b}&{a}")  # => right=y&left=x
    feats.append(a + "|" + other)  # => left=x|z
    feats.extend([b + b])  # => right=yright=y
    return feats`,
    }));

  it("traces a helper's columns to the call that passes the prefix", () =>
    assertAnnotatedLocations({
      "train.py": `
import pandas as pd
def add_totals(df, prefix):
    df[f"{prefix}_total"] = df.sum(axis=1)
for column in ["price"]:
    df[f"{column}_median"] = 0  # => price_median
df = aggregate(df, "shop_")  # => shop_price_median
df = aggregate(df, "shop_web_")  # => shop_web_price_median
df = aggregate(df, prefix="day")  # => day_price_median
add_totals(df, "basket")  # => basket_total`,
    }));

  it("traces a ColumnTransformer's output to the line that creates its column, or else lists it", () =>
    assertAnnotatedLocations({
      "load.py": `
import pandas as pd
def load(path):
    df = pd.read_csv(path).fillna({"city": "none"})
    df["Season"] = df.month // 3  # => cat__Season_1
    df["city_size"] = df.people // 1000  # => cat__city_size_2
    df["city"] = df["city"].str.lower()
    return df`,
      "train.py": `
COLUMNS = [
    "city",  # => cat__city_oslo
    "city_size",
    "Season",
]
ColumnTransformer([("cat", OneHotEncoder(), COLUMNS)])`,
    }));

  it("traces the words that no other line creates to a lone vectorizer", async () => {
    const code = `SAMPLES = ["red"]
bag = TfidfVectorizer()
extra["n_words"] = 1
extra["length"] = 1`;
    const names = ["red", "dark red", "n_words", "length", "from_data", "Income"];
    assert.deepEqual(await traceLines(code, names), ["2", "2", "3", "4", "", ""]);
  });

  it("offers a few vectorizers as candidates, unless a marker selects one", async () => {
    const line = "CountVectorizer()\n";
    assert.deepEqual(await traceLines(line.repeat(2), ["red"]), ["1?,2?"]);
    assert.deepEqual(await traceLines(line.repeat(4), ["red"]), [""]);
    assert.deepEqual(await traceLines(`${line}# offdiag: *\n${line}`, ["red"]), ["3"]);
  });

  it("marks a line that only reads a name as a candidate", async () => {
    assert.deepEqual(await traceLines('df["n_words"] = 0.2 * df["n_chars"]', ["n_words", "n_chars"]), ["1", "1?"]);
  });
});
