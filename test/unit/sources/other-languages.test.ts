// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are code to be traced
import { assertAnnotatedLocations } from "./workspace.ts";

describe("tracing JavaScript and TypeScript", () => {
  const code = [
    'const NAMES = { stem: "stem:" }; // => stem:run',
    "const RULES = [",
    '  { name: "has_url", rule: /http/ }, // => has_url',
    "];",
    "export function vectorize(words) {",
    "  const wordCount = words.length;",
    "  const row = {",
    "    wordCount, // => wordCount",
    "    opener: words[0], // => opener=what",
    '    ["end:" + words.at(-1)]: 1, // => end:now',
    "  };",
    "  const add = (kind, value) => { row[`${kind}/${value}`] = 1; };",
    '  add("shape", shape(words)); // => shape/Xx',
    "  row.commaCount++; // => commaCount",
    "  row[NAMES.stem + words[0]] = 1;",
    '  row[["pair", words[0], words[1]].join("|")] = 1; // => pair|a|b',
    '  row["cat=".concat(words[0])] = 1; // => cat=a',
    "  for (const { name, rule } of RULES) row[name] = rule.test(words);",
    '  ["north", "south"].forEach((side) => { row[side] = 1; }); // => south',
    "  Object.assign(row, { isLong: words.length > 9 }); // => isLong",
    "  if (words.length < 0) row.isNegative = 1; // => silent",
    "  counts.set(`seen:${words[0]}`, 1); // => seen:a",
    "  console.warn(`logged:${words}`);",
    "  if (!words) throw new Error(`thrown:${words}`);",
    "  return row;",
    "}",
  ].join("\n");

  for (const file of ["a.js", "a.mjs", "a.ts", "a.tsx"]) {
    it(`reads keys, properties and templates in ${file}`, () =>
      assertAnnotatedLocations({ [file]: code }, ["logged:a", "thrown:a"]));
  }

  it("reads values and not types", () =>
    assertAnnotatedLocations(
      {
        "a.ts": `
enum Prefix {
  Word = "w=", // => w=dog
}
interface Row { typed_only: number }
type Name = "named_only";
const SIDES = ["left_side"] as const; // => left_side
export function features(word: string, prefix: string = "tag="): Row { // => tag=NN
  const out: Record<string, number> = {};
  out[Prefix.Word + word] = 1;
  out[(prefix + word) as Name] = 1;
  for (const side of SIDES) out[side] = 1;
}`,
      },
      ["typed_only", "named_only"],
    ));
});

describe("tracing Java", () => {
  it("reads formats, builders, constants and helpers", () =>
    assertAnnotatedLocations(
      {
        "Tagger.java": `
class Tagger {
  private static final String WORD = "W="; // => W=dog
  private static final String[] SIDES = {"LEFT", "RIGHT"}; // => LEFT:a

  void note(List<String> out, String kind, String value) {
    out.add(kind + "=" + value);
  }

  List<String> context(String w, int n) {
    List<String> out = new ArrayList<>();
    out.add(WORD + w);
    out.add(String.format("SUF%d=%s", n, w)); // => SUF2=ed
    out.add(String.format(Locale.ROOT, "%2$s<%1$.1f", 0.5, "RATIO")); // => RATIO<0.5
    out.add("PRE=%s".formatted(w)); // => PRE=un
    out.add(MessageFormat.format("POS[{0}]", n)); // => POS[1]
    out.add(String.join("|", "PAIR", w, w)); // => PAIR|a|b
    out.add(new StringBuilder("SHAPE").append('-').append(w).toString()); // => SHAPE-Xx
    StringBuilder name = new StringBuilder();
    name.append("TRI="); // => TRI=a+b
    name.append(w).append("+");
    name.append(w);
    out.add(name.toString());
    name.setLength(0);
    name.append("GAP=").append(n); // => GAP=2
    out.add(name.toString());
    note(out, "LEMMA", w); // => LEMMA=run
    for (String side : SIDES) out.add(side + ":" + w);
    if (n < 0) out.add("NEGATIVE"); // => silent
    counter.incrementCount("LEN-" + n); // => LEN-3
    instance.attach(new Feature("CLUSTER", w)); // => CLUSTER=01
    weights.putAll(Map.of("N_CHARS", 1.0, "N_MARKS", 2.0)); // => N_MARKS
    // offdiag: X*
    out.addAll(plugin(w)); // => X12
    System.err.println("LOGGED=" + w);
    LOGGER.log(Level.FINE, "FINE=" + w);
    if (w == null) throw new IllegalStateException("THROWN=" + w);
    return out;
  }
}`,
      },
      ["LOGGED=a", "FINE=a", "THROWN=a"],
    ));
});
