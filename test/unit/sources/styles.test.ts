import { assertAnnotatedLocations } from "./workspace.ts";

describe("tracing extractors in the styles of real projects", () => {
  it("a tagger with a window of context", () =>
    assertAnnotatedLocations({
      "ner.py": `
def word2features(sent, i):
    out = {"w": sent[i], "pos": tag(sent, i)}  # => w:Paris ; pos:NN
    for offset in range(-2, 3):
        out["%d:w" % offset] = sent[i + offset]  # => -2:w:in
        out[str(offset) + ":pos"] = tag(sent, i + offset)  # => 1:pos:VB
        out[f"w[{offset}]"] = sent[i + offset]  # => w[-1]:in ; w[2]=of
    for side, other in (("prev", i - 1), ("next", i + 1)):  # => prev_caps
        out.update({f"{side}_{key}": value for key, value in shapes(other).items()})
    return out
`,
    }));

  it("a generator, a comprehension and a counter", () =>
    assertAnnotatedLocations({
      "bag.py": `
def analyzer(doc):
    for token in doc:
        yield token.lemma_ + "/" + token.pos_
        yield "dep:{0.dep_}<-{0.head}".format(token)  # => dep:nsubj<-ran
    yield from ("ent=" + entity.label_ for entity in doc.ents)  # => ent=ORG

def bag(words):
    counts = Counter("uni_" + w for w in words)  # => uni_dog
    counts.update(["bi_%s_%s" % pair for pair in pairs(words)])  # => bi_a_b
    counts.update(map("tri_{}".format, triples(words)))  # => tri_abc
    counts.update(map(lambda w: f"low_{w}", words))  # => low_dog
    return {**counts, "n_words": len(words)}  # => n_words

def flags(words):
    return dict([("contains-word(%s)" % w, True) for w in words])  # => contains-word(dog)
`,
    }));

  it("a transformer that names its own columns", () =>
    assertAnnotatedLocations({
      "model.py": `
class Lengths(BaseEstimator):
    def transform(self, texts):
        return np.array([[len(t), t.count(" ")] for t in texts])

    def get_feature_names_out(self, names=None):
        return np.array([
            "chars",  # => lengths__chars
            "n_spaces",  # => lengths__n_spaces
        ])

union = FeatureUnion(transformer_list=[
    (
        "tfidf",  # => tfidf__chars
        TfidfVectorizer(),
    ),
    ("lengths", Lengths()),
    ("topics", make_pipeline(CountVectorizer(), NMF())),  # => topics__nmf0
])
`,
    }));

  it("aggregates and derived columns of a frame", () =>
    assertAnnotatedLocations({
      "columns.py": `
import pandas as pd

def build(raw):
    out = pd.DataFrame({"price": raw.price})  # => price
    for column in ["price", "area"]:
        out[f"log_{column}"] = np.log(raw[column])  # => log_area
        out[column + "_missing"] = raw[column].isna()  # => price_missing
    means = raw.groupby("town").agg(town_mean=("price", "mean"))  # => town_mean
    rank = raw.price.rank().rename("price_rank")  # => price_rank
    age = pd.Series(2020 - raw.year, name="age")  # => age
    out.loc[raw.area > 99, "is_large"] = 1  # => is_large
    kinds = pd.get_dummies(
        raw["kind"],
        prefix="kind",  # => kind_flat
    )
    return pd.concat([out, means, rank, age, kinds], axis=1)
`,
    }));
});
