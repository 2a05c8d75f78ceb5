import { extname } from "node:path";
import { type codeExtensions, isNotebookFile } from "../source-files.ts";

/** A language-independent node type. */
export type NodeKind =
  | "string"
  | "interpolation"
  | "adjacent"
  | "constant"
  | "name"
  /** An identifier that stands for its own text, as a JavaScript key does. */
  | "word"
  | "binary"
  | "choice"
  | "member"
  | "index"
  | "call"
  | "keyword"
  | "parameter"
  | "mapping"
  | "pair"
  | "list"
  | "comprehension"
  | "assignment"
  | "loop"
  | "if"
  | "block"
  | "function"
  | "class"
  | "return"
  | "yield"
  | "comment"
  /** Parentheses and the like, which are replaced by their child. */
  | "wrapper"
  /** Imports, assertions and `throw` statements, which are omitted. */
  | "skipped"
  | "other";

export interface Language {
  /** The grammar is `tree-sitter-GRAMMAR.wasm`. */
  grammar: string;
  /** The grammar's node types, separated by spaces, for each kind. */
  kinds: Partial<Record<NodeKind, string>>;
  /** Maps a grammar's `type.field` to the language-independent field name, where the two differ. */
  fieldAliases: Record<string, string>;
  /** Whether `a.b = c` makes the key `b`. */
  propertiesAreKeys?: boolean;
  /** The method that appends to a string builder. */
  builderMethod?: string;
}

const python: Language = {
  grammar: "python",
  kinds: {
    string: "string",
    interpolation: "interpolation",
    adjacent: "concatenated_string",
    constant: "integer float true false none",
    name: "identifier",
    binary: "binary_operator boolean_operator",
    choice: "conditional_expression",
    member: "attribute",
    index: "subscript",
    call: "call",
    keyword: "keyword_argument",
    parameter: "default_parameter typed_parameter typed_default_parameter",
    mapping: "dictionary dictionary_comprehension",
    pair: "pair",
    list: "list tuple set expression_list pattern_list tuple_pattern list_pattern",
    comprehension: "list_comprehension set_comprehension generator_expression",
    assignment: "assignment augmented_assignment named_expression",
    loop: "for_statement for_in_clause",
    if: "if_statement elif_clause",
    block: "block",
    function: "function_definition lambda",
    class: "class_definition",
    return: "return_statement",
    yield: "yield",
    comment: "comment",
    wrapper: "parenthesized_expression",
    skipped: "import_statement import_from_statement assert_statement raise_statement type line_continuation",
  },
  fieldAliases: {
    "attribute.attribute": "property",
    "subscript.value": "object",
    "subscript.subscript": "key",
    "named_expression.name": "left",
    "named_expression.value": "right",
  },
};

const javascript: Language = {
  grammar: "javascript",
  kinds: {
    string: "string template_string",
    interpolation: "template_substitution",
    constant: "number true false null regex",
    name: "identifier this shorthand_property_identifier_pattern",
    word: "property_identifier private_property_identifier shorthand_property_identifier",
    binary: "binary_expression",
    choice: "ternary_expression",
    member: "member_expression",
    index: "subscript_expression",
    call: "call_expression new_expression",
    parameter: "assignment_pattern required_parameter optional_parameter",
    mapping: "object object_pattern",
    pair: "pair",
    list: "array array_pattern",
    assignment: `assignment_expression augmented_assignment_expression update_expression variable_declarator
      field_definition public_field_definition enum_assignment`,
    loop: "for_in_statement",
    if: "if_statement",
    block: "statement_block",
    function: `function_declaration function_expression arrow_function method_definition generator_function
      generator_function_declaration`,
    class: "class_declaration abstract_class_declaration class enum_declaration",
    return: "return_statement",
    yield: "yield_expression",
    comment: "comment",
    wrapper: "parenthesized_expression computed_property_name as_expression satisfies_expression non_null_expression",
    skipped: "import_statement throw_statement type_annotation type_alias_declaration interface_declaration",
  },
  fieldAliases: {
    "subscript_expression.index": "key",
    "new_expression.constructor": "function",
    "assignment_pattern.right": "value",
    "required_parameter.pattern": "name",
    "update_expression.argument": "left",
    "variable_declarator.name": "left",
    "variable_declarator.value": "right",
    "field_definition.property": "left",
    "field_definition.value": "right",
    "public_field_definition.name": "left",
    "public_field_definition.value": "right",
    "enum_assignment.name": "left",
    "enum_assignment.value": "right",
    "arrow_function.parameter": "parameters",
  },
  propertiesAreKeys: true,
};

const java: Language = {
  grammar: "java",
  kinds: {
    string: "string_literal character_literal",
    constant: "decimal_integer_literal decimal_floating_point_literal true false null_literal",
    name: "identifier this",
    binary: "binary_expression",
    choice: "ternary_expression",
    member: "field_access",
    index: "array_access",
    call: "method_invocation object_creation_expression enum_constant explicit_constructor_invocation",
    parameter: "formal_parameter",
    list: "array_initializer",
    assignment: "assignment_expression variable_declarator",
    loop: "enhanced_for_statement",
    if: "if_statement",
    block: "block constructor_body",
    function: "method_declaration constructor_declaration lambda_expression",
    class: "class_declaration enum_declaration interface_declaration record_declaration",
    return: "return_statement",
    comment: "line_comment block_comment",
    wrapper: "parenthesized_expression array_creation_expression cast_expression",
    skipped: "import_declaration throw_statement assert_statement modifiers",
  },
  fieldAliases: {
    "field_access.field": "property",
    "array_access.array": "object",
    "array_access.index": "key",
    "method_invocation.name": "function",
    "object_creation_expression.type": "function",
    "variable_declarator.name": "left",
    "variable_declarator.value": "right",
    "enhanced_for_statement.name": "left",
    "enhanced_for_statement.value": "right",
  },
  builderMethod: "append",
};

const typescript: Language = { ...javascript, grammar: "typescript" };

const languages: Record<string, Language> = {
  py: python,
  js: javascript,
  mjs: javascript,
  cjs: javascript,
  jsx: javascript,
  ts: typescript,
  mts: typescript,
  cts: typescript,
  tsx: { ...javascript, grammar: "tsx" },
  java,
} satisfies Record<(typeof codeExtensions)[number], Language>;

export function getLanguage(file: string): Language | undefined {
  if (isNotebookFile(file)) return python;
  const extension = extname(file).slice(1);
  return Object.hasOwn(languages, extension) ? languages[extension] : undefined;
}
