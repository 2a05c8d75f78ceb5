/** A text in which `[1 her [2 own] dog]` is a mention of entity 1, as the lines of a CoNLL-2012 document. */
export function formatConll(text: string, name = "story") {
  const lines: string[] = [];
  const open: string[] = [];
  for (const sentence of text.split("\n")) {
    const words = sentence.matchAll(/((?:\[\d+ )*)([^\s\]]+)(\]*)/g);
    for (const [number, [, openings, word, closings]] of [...words].entries()) {
      const opened = openings.match(/\d+/g) ?? [];
      const brackets = [...closings].map(() => (opened.length > 0 ? `(${opened.pop()})` : `${open.pop()})`));
      open.push(...opened);
      lines.push(
        [name, 0, number, word, [...opened.map((entity) => `(${entity}`), ...brackets].join("|") || "-"].join("\t"),
      );
    }
    lines.push("");
  }
  return `#begin document (${name}); part 000\n${lines.join("\n")}\n#end document\n`;
}

/** CoNLL-U from a word a line: its id, form, head and `Entity` value, separated by spaces. */
export function formatConllu(...words: string[]) {
  const lines = words.map((word) => {
    const [id, form, head, entity] = word.split(" ");
    return [
      id,
      form,
      "_",
      "_",
      "_",
      "_",
      head,
      head === "_" ? "_" : "dep",
      "_",
      entity ? `Entity=${entity}` : "_",
    ].join("\t");
  });
  return `# newdoc id = story\n# global.Entity = eid-etype-head\n${lines.join("\n")}\n\n`;
}
