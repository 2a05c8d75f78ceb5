import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "../scripts/support/paths.ts";
import { createSourceIndex } from "../src/sources/source-index.ts";
import {
  createSeededRandom,
  getOrCreateCachedPath,
  readEnglishTexts,
  reportMeasurement,
  timeCall,
} from "./harness/index.ts";

const grammars = join(projectRoot, "node_modules", "@vscode", "tree-sitter-wasm", "wasm");
const fileCount = 2000;
const functionsPerFile = 16;

/** One function of each kind of file, about `subject`. Only the first kind makes features. */
const kinds: [extension: string, code: (subject: string, comment: string) => string][] = [
  [
    "py",
    (subject, comment) => `
def ${subject}_features(tokens):
    """${comment}"""
    feats = {"${subject}_length": len(tokens) / 10}
    for position, token in enumerate(tokens):
        feats[f"${subject}={token.lower()}"] = 1
        if position > 0:
            feats["${subject}=%s|before=%s" % (token, tokens[position - 1])] = 1
    return feats
`,
  ],
  [
    "py",
    (subject, comment) => `
def load_${subject}(folder, limit=None):
    """${comment}"""
    path = os.path.join(folder, "${subject}.json")
    if not os.path.exists(path):
        raise FileNotFoundError(f"no ${subject} in {folder}")
    with open(path, encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    return {"rows": rows[:limit], "source": path}
`,
  ],
  [
    "ts",
    (subject, comment) => `
/** ${comment} */
export async function fetch_${subject}(id: string): Promise<Item[]> {
  const response = await request(\`/api/${subject}/\${id}\`, { method: "GET", retries: 3 });
  if (!response.ok) throw new Error("cannot load ${subject}");
  return response.items.filter((item) => item.visible).map((item) => ({ ...item, kind: "${subject}" }));
}
`,
  ],
  [
    "java",
    (subject, comment) => `
/** ${comment} */
class Store_${subject} {
  List<Row> find(String owner) throws SQLException {
    LOG.info("finding ${subject} for " + owner);
    return database.query("select * from ${subject} where owner = ?", owner).stream().map(Row::new).toList();
  }
}
`,
  ],
];

/** A 2,000-file workspace, of which 500 files make features, and 500,000 names that ten of those files made. */
export async function benchmarkWorkspace(): Promise<void> {
  const texts = readEnglishTexts().map((text) => text.replace(/[^a-z ]/gi, ""));
  const words = [...new Set(texts.join(" ").toLowerCase().split(" "))].filter((word) => word.length > 3);
  const getSubject = (file: number, part: number): string => words[(file * functionsPerFile + part) % words.length];
  const directory = await getOrCreateCachedPath(`sources-${fileCount}-${functionsPerFile}`, (path) => {
    const random = createSeededRandom(1);
    for (let file = 0; file < fileCount; file++) {
      const [extension, code] = kinds[file % kinds.length];
      const parts = Array.from({ length: functionsPerFile }, (_, part) =>
        code(getSubject(file, part), texts[Math.floor(random() * texts.length)]),
      );
      mkdirSync(join(path, `package${file % 97}`), { recursive: true });
      writeFileSync(join(path, `package${file % 97}`, `module${file}.${extension}`), parts.join(""));
    }
  });
  const names = Array.from({ length: 500_000 }, (_, nameIndex) => {
    const subject = getSubject((nameIndex % 10) * 200, Math.floor(nameIndex / 10) % functionsPerFile);
    return `${subject}=${words[nameIndex % words.length]}${nameIndex % 3 === 0 ? "|before=" : ""}${nameIndex}`;
  });

  const index = createSourceIndex(grammars);
  const indexing = await timeCall(() => index.refresh({ directory }), 1);
  assert.equal(index.files.length, fileCount);
  reportMeasurement({ name: "index 2,000 source files", value: indexing, unit: "ms", maxValue: 3000 });

  const tracing = await timeCall(() => assert.ok(index.trace(names).every((sites) => sites.length > 0)), 1);
  reportMeasurement({ name: "trace 500,000 names, the first time", value: tracing, unit: "ms", maxValue: 1000 });
  reportMeasurement({
    name: "trace 500,000 names again",
    value: await timeCall(() => index.trace(names)),
    unit: "ms",
    maxValue: 1000,
  });

  const file = join(directory, "package0", "module0.py");
  let text = readFileSync(file, "utf8");
  const editing = await timeCall(async () => {
    text = `\n${text}`;
    await index.edit(file, text);
    index.trace(names.slice(0, 1));
  });
  reportMeasurement({ name: "index an edited file and trace a name", value: editing, unit: "ms", maxValue: 50 });
  reportMeasurement({
    name: "look for changes in 2,000 files",
    value: await timeCall(() => index.refresh({ directory })),
    unit: "ms",
  });
}
