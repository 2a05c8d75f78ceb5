import type { DataFlow } from "./data-flow.ts";
import { compositeTransformerPattern, stepNamingCalls, vocabularyTransformerPattern } from "./idioms.ts";
import type { SiteFactory } from "./pattern-candidates.ts";
import type { StringEvaluator } from "./string-evaluator.ts";
import { parseCall, type SyntaxNode, walkTree } from "./syntax.ts";
import { getLiteralParts, getSegments } from "./templates.ts";
import type { Site } from "./types.ts";

/** A step of a scikit-learn ColumnTransformer or FeatureUnion, which prefixes its feature names with `name__`. */
export interface PipelineStep {
  name: string;
  site: Site;
  /** Its feature names are words from the data, so they are not literals in any code. */
  makesVocabulary: boolean;
  /** Its input columns. */
  columns: { name: string; site: Site }[];
  innerSteps: PipelineStep[];
}

export function findPipelineSteps(
  root: SyntaxNode,
  flow: DataFlow,
  evaluator: StringEvaluator,
  getSite: SiteFactory,
): PipelineStep[] {
  const stepsByNode = new Map<SyntaxNode, { step: PipelineStep; reachableNodes: Set<SyntaxNode> }>();

  function getConstantStrings(node: SyntaxNode | undefined): { name: string; line: number }[] {
    return evaluator.getForms(node).flatMap((form) => {
      const [name, ...rest] = getSegments(form);
      return name && rest.length === 0 ? [{ name, line: getLiteralParts(form)[0].node.line }] : [];
    });
  }

  function addStep(
    stepNode: SyntaxNode,
    name: string,
    line: number,
    transformer: SyntaxNode,
    columns?: SyntaxNode,
  ): void {
    const reachableNodes = findReachableNodes(transformer, flow);
    const classes = [...reachableNodes].flatMap((node) => (node.kind === "call" ? parseCall(node).name : [])).join(" ");
    const step: PipelineStep = {
      name,
      site: getSite(line, `${name}__{}`),
      makesVocabulary: vocabularyTransformerPattern.test(classes) && !compositeTransformerPattern.test(classes),
      columns: flow
        .getItems(columns)
        .flatMap(getConstantStrings)
        .map((column) => ({ name: column.name, site: getSite(column.line, column.name) })),
      innerSteps: [],
    };
    stepsByNode.set(stepNode, { step, reachableNodes });
  }

  walkTree(root, (node) => {
    if (node.kind === "list" && node.children.length <= 3) {
      const [label, transformer, columns] = node.children;
      const isTransformer = transformer && (transformer.kind !== "string" || /passthrough/.test(transformer.text));
      const [first] = isTransformer && transformer.kind !== "constant" ? getConstantStrings(label) : [];
      if (first) addStep(node, first.name, first.line, transformer, columns);
    } else if (node.kind === "call" && stepNamingCalls.has(parseCall(node).name)) {
      for (const argument of parseCall(node).positional) {
        const [transformer, columns] = argument.kind === "list" ? argument.children : [argument];
        const [origin] = flow.getOrigins(transformer);
        if (origin?.kind !== "call") continue;
        addStep(
          transformer,
          parseCall(origin).name.replace("make_", "").toLowerCase(),
          argument.line,
          transformer,
          columns,
        );
      }
    }
    return true;
  });

  for (const { step, reachableNodes } of stepsByNode.values())
    step.innerSteps = [...reachableNodes].flatMap((node) => stepsByNode.get(node)?.step ?? []);
  return [...stepsByNode.values()].map(({ step }) => step);
}

/** Returns all nodes that `start` depends on, through variables and the file's functions. */
function findReachableNodes(start: SyntaxNode, flow: DataFlow): Set<SyntaxNode> {
  const reachableNodes = new Set([start]);
  for (const node of reachableNodes)
    for (const next of [...node.children, ...flow.getOrigins(node)]) reachableNodes.add(next);
  return reachableNodes;
}
