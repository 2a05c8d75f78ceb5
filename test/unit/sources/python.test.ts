import { assertAnnotatedLocations } from "./workspace.ts";

const checkPython = (code: string, untraced?: string[]) => assertAnnotatedLocations({ "model.py": code }, untraced);
const vocabulary = "apple brook cloud dune ember fern grove heath inlet juniper kelp".split(" ");

describe("tracing Python", () => {
  it("reads every way of building a string", () =>
    checkPython(String.raw`
def describe(w, n):
    out = {}
    out[f"lemma={w}"] = 1  # => lemma=run ; lemma=
    out[f"lemma={w}/{n:02d}"] = 1  # => lemma=run/03
    out[f"{n=}"] = 1  # => n=4
    out[f"{{{w}}}set"] = 1  # => {a}set
    out["pct%d%%" % n] = 1  # => pct40%
    out["%(a)s>>%(b)s" % {"a": "from", "b": w}] = 1  # => from>>here
    out["{1}~{0}".format(w, "tail")] = 1  # => tail~ing
    out["{kind}#{}".format(w, kind="cluster")] = 1  # => cluster#0110
    out["|".join(["pair", w, n])] = 1  # => pair|a|b
    out[" ".join(("span", w))] = 1  # => span of
    out["tri:" + "_".join(w)] = 1  # => tri:a_b_c
    out[w + "/END"] = 1  # => dog/END
    out["tab\t\u00e9" + w] = 1  # => tab${"\t"}éx
    out[r"raw\n" + w] = 1  # => raw\nx
    out["size:" + ("big" if n else "small")] = 1  # => size:big
    out["is_upper" if w.isupper() else  # => is_upper
        "is_lower"] = 1  # => is_lower
    key = "grown=" + w  # => grown=a+b
    key += "+" + n
    out[key] = 1
    return out
`));

  it("joins a key to its text value, as DictVectorizer and CRFsuite do", () =>
    checkPython(
      `
def token(w):
    row = dict(
        shape=shape(w),  # => shape=Xx ; shape:Xx
        n_vowels=2,  # => n_vowels
    )
    row.update(tag=w.tag)  # => tag=NN
    row.setdefault("url", w.url)  # => url:http://a=b
    return row
`,
      ["n_vowels=2", "shapes=Xx"],
    ));

  it("reads features given as a list", () =>
    checkPython(`
def word2features(sent, i):
    items = [
        "bias",  # => bias
        "low=" + sent[i].lower(),  # => low=the
    ]
    items.extend([
        "prev.title=%s" % sent[i - 1].istitle(),  # => prev.title=True
    ])
    items += [f"gram={g}" for g in grams(sent)]  # => gram=ab
    items.append(("n_left", i))  # => n_left
    if i < 0:
        items.append("BOS")  # => silent
    return items

def more(w):
    yield "stem=" + w  # => stem=run
    yield "n_letters", len(w)  # => n_letters
`));

  it("follows constants, fields, helpers and tables", () =>
    checkPython(`
WORD = "w="  # => w=dog
TEMPLATE = "affix{}:{}"  # => affix2:ed
RULES = [
    ("has_url", re.compile("http")),  # => has_url
    ("has_mail", re.compile("@")),  # => silent
]
LEXICONS = {"joy": JOY, "fear": FEAR}
COUNTS = {
    "n_commas": ",",  # => n_commas
}

def key(kind, value):
    return f"{kind}={value}"

def n_digits(text):  # => n_digits
    return 1

class Affix:
    def __init__(self, label):
        self.label = label
    def add(self, feats, w):
        feats[self.label + ":" + w] = 1

first = Affix("pre")  # => pre:un
last = Affix(label="suf")  # => suf:ly

def extract(w):
    feats = Counter()
    feats[WORD + w] += 1
    feats[TEMPLATE.format(2, w)] += 1
    feats[key("brown", w)] += 1  # => brown=01
    for name, rule in RULES:
        feats[name] = 1
    for name, words in LEXICONS.items():
        feats[f"lex_{name}"] = 1  # => lex_joy ; lex_added
    for name, mark in COUNTS.items():
        feats[name] = w.count(mark)
    for i, name in enumerate(("left", "right")):  # => left=a ; right=b
        feats[f"{name}={w[i]}"] = 1
    for name, value in zip(["n_up", "n_down"], counts(w)):  # => n_down
        feats[name] = value
    for measure in (n_digits,):
        feats[measure.__name__] = measure(w)
    return feats
`));

  it("distinguishes two loops that share a pattern", () =>
    checkPython(`
def extract(text):
    feats = {}
    for word in ("who", "why"):
        feats[f"has_{word}"] = word in text  # => has_who
    for word in ("red", "blue"):
        feats[f"has_{word}"] = word in text  # => has_blue
`));

  it("follows a prefix or a constant into another file", () =>
    assertAnnotatedLocations({
      "helpers.py": `
def ngrams(feats, prefix, tokens):
    feats[prefix + "=" + "_".join(tokens)] = 1
`,
      "names.py": `SHAPE = "shape="  # => shape=Xx`,
      "model.py": `
def extract(tokens):
    ngrams(feats, "bigram", tokens)  # => bigram=a_b
    flag(feats, "short", len(tokens) < 3)  # => short
    feats[names.SHAPE + shape(tokens)] = 1
    emit(f"len:{len(tokens)}")  # => len:4
`,
    }));

  it("finds the line that writes a pandas column", () =>
    checkPython(`
import pandas as pd

def prepare(df):
    df = df[df["n_words"] > 0]
    df["tidy"] = df["text"].str.lower()
    df["label"] = df["stars"] > 3
    df["n_words"] = df["tidy"].str.count(" ")  # => n_words
    df[["lat_bin", "lon_bin"]] = bins(df)  # => lon_bin
    df.insert(0, "n_lines", 1)  # => n_lines
    df = df.assign(
        n_marks=lambda d: d.n_words,  # => n_marks
    )
    df = df.rename(columns={"len": "n_chars"})  # => n_chars
    df = pd.get_dummies(df, columns=["colour"])  # => colour_red
    df = df.join(pd.get_dummies(df.day, prefix="on", prefix_sep="="))  # => on=Monday
    df = df.join(vectors.add_prefix("svd_"))  # => svd_12
    df = df.join(totals.add_suffix("_total"))  # => spend_total
    return df[["age", "n_words"]]  # => age
`));

  it("takes the innermost part of a scikit-learn name that the code spells", () =>
    checkPython(`
STOP = ["the", "city"]
NUMERIC = [
    "age",  # => num__age
]

def stats(text):
    return {"length": len(text)}  # => body__stats__length

def title():
    return FeatureUnion([("tfidf", TfidfVectorizer())])  # => title__tfidf__city

words = Pipeline([("count", CountVectorizer(stop_words=STOP)), ("scale", TfidfTransformer())])
model = ColumnTransformer([
    ("title", title(), "title"),
    ("body", FeatureUnion([
        ("tfidf", words),  # => body__tfidf__length ; body__tfidf__the ; body__tfidf____init__
        ("stats", make_pipeline(FunctionTransformer(stats), DictVectorizer())),
        ("svd", TruncatedSVD()),  # => body__svd__truncatedsvd0
    ]), "body"),
    ("num", StandardScaler(), NUMERIC),
    ("bins", KBinsDiscretizer(), ["age"]),  # => bins__age_2.0
])
other = make_column_transformer(
    (OneHotEncoder(), ["town"]),  # => onehotencoder__town_Leeds
    (CountVectorizer(), "a"),  # => countvectorizer-1__dog
    (CountVectorizer(), "b"),  # => countvectorizer-2__dog
)
`));

  it("ignores comments, docstrings, messages, comparisons and tests", () =>
    checkPython(
      `
def extract(w):
    """doc_only"""
    # feats["comment_only"] = 1
    self.logger.info(f"logged={w}")
    logging.getLogger("x").warning("warned=%s" % w)
    message = f"held={w}"
    print(message)
    assert w, f"asserted={w}"
    if w == "compared_only" or w.startswith("prefix_only"):
        raise ValueError(f"raised={w}")

def test_extract():
    expected = {"tested_only": 1}
`,
      "doc_only comment_only logged=a warned=a held=a asserted=a compared_only prefix_only raised=a tested_only".split(
        " ",
      ),
    ));

  it("does not blame a vocabulary on unrelated words", () =>
    checkPython(
      `
STOP_WORDS = {"the", "of"}
SHORT = {"cannot": "can not"}
COLOURS = ["red", "new york"]

def train(frame):
    frame["label"] = load("train", mode="fast")
    save({"name": "run", "size": 3}, frame.name + "s", f"{a} {b}")

def extract(text):
    return {"length": len(text)}  # => length
`,
      [...vocabulary, "the", "cannot", "red", "new york", "label", "train", "fast", "name", "size", "run", "dogs"],
    ));

  it("prefers writing to reading, and gives both of two equally ranked locations", () =>
    checkPython(`
DROPPED = ["w=the"]

def one(feats, w):
    if feats["w=a"] or feats.get("w=an"):
        feats["w=" + w] = 1  # => w=the ; w=a ; w=an

def two(feats, w):
    feats[f"w={w}"] = 1  # => w=the ; w=a ; w=an
`));

  it("lists a line that never fired, but not settings, records or features that are switched off", () =>
    checkPython(`
def extract(self, w):
    options = {"max_len": 3, "lower_case": True}
    feats = {"n_chars": len(w)}  # => n_chars
    if w.isupper() and w.islower():
        feats["is_both"] = 1  # => silent
    if self.use_tags:
        feats[f"tag={w.tag}"] = 1
    cache[f"seen:{w}"] = feats
    return feats

def report(rows):
    return {
        "n_rows": len(rows),  # => n_rows
        "run_name": "a",
        "started_at": now(),
    }
`));

  it("lists a helper's silent line, but none of an extractor that did not run", () =>
    checkPython(`
def flag(out, name, condition):
    if condition:
        out[name] = 1

def add_rare(out, w):
    out["is_rare"] = 1  # => silent

def add_tags(out, w):
    out["tag=" + w.tag] = 1

def describe(w, bigrams=False):
    row = {"bias": 1}  # => bias
    row["n_chars"] = len(w)  # => n_chars
    flag(row, "is_short", len(w) < 3)  # => is_short
    flag(row, "empty", not w)  # => silent
    add_rare(row, w)
    if bigrams:
        flag(row, "has_bigram", True)
        add_tags(row, w)

def baseline(w):
    feats = {"bias": 1}  # => bias
    feats["n_vowels"] = 1
`));

  it("follows the parts that a helper joins", () =>
    checkPython(`
def get_features(word):
    def add(name, *rest):
        counts[" ".join((name,) + rest)] += 1
    def note(*parts):
        features.add("|".join(parts))
    add("bias")  # => bias
    add("i suffix", word[-3:])  # => i suffix ing
    add("i suffix next", word)  # => i suffix next ed
    note("shape", shape(word), features)  # => shape|Xx
`));

  it("prefers the pattern with fewer gaps", () =>
    checkPython(`
def extract(w, n):
    feats[f"suf{n}={w}"] = 1  # => suf2=ed
    feats["suf=%s" % w] = 1  # => suf=ed
    feats["w%d=%s" % (n, "pad")] = 1  # => w1=pad
    feats["w"] = w  # => w=dog
`));

  it("lets a marker claim names, and a lone star take the rest", () =>
    checkPython(`
def extract(w):
    feats["w=" + w] = 1
    # offdiag: w=*, "two words"

    # another comment
    feats.update(plugin(w))  # => w=a ; two words
    feats["len"] = 1  # => len
    # offdiag: *
    feats.update(bag(w))  # => dog
    # offdiag: never=*
    feats.update(other(w))  # => silent
`));
});
