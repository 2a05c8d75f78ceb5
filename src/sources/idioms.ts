// Recognized names in users' code. A call is identified by its callee's last name: `put` in `counts.put(…)`.

function createNameSet(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}

/** Calls whose first argument becomes a key or an item. */
export const storingCalls = createNameSet(`append add push put putIfAbsent merge compute computeIfAbsent set setdefault
  setCount incrementCount increment addTo adjustOrPutValue addFeature add_feature entry unshift insert
  withColumn alias to_frame rename`);

/** Calls that store each item, key or keyword of their arguments. */
export const bulkStoringCalls =
  createNameSet(`extend update addAll putAll fromkeys fromEntries assign dict Counter OrderedDict
  defaultdict Map agg aggregate with_columns`);

/** Without a receiver, these are the user's own functions. */
export const aggregatingMethods = createNameSet("agg aggregate");

/** Calls that only look a name up. */
export const readingCalls =
  createNameSet(`get getOrDefault getCount has containsKey hasOwnProperty pop remove delete discard
  drop groupby sort_values set_index index col`);

/** Calls whose strings are text to look for, paths or options. */
export const textCalls =
  createNameSet(`startswith endswith startsWith endsWith split rsplit partition strip lstrip rstrip
  replace replaceAll count find rfind indexOf lastIndexOf includes contains equals equalsIgnoreCase match matches
  fullmatch search sub findall finditer compile test RegExp encode decode open Path require getLogger add_argument
  getattr hasattr isinstance join format formatted concat`);

/** Calls that return the text of their receiver or, without one, of their argument. */
export const copyingCalls = createNameSet("str String valueOf toString intern strip trim");

/** Calls that change the case of their receiver. */
export const casingCalls: ReadonlyMap<string, (text: string) => string> = new Map([
  ...["lower", "toLowerCase"].map((name) => [name, (text: string) => text.toLowerCase()] as const),
  ...["upper", "toUpperCase"].map((name) => [name, (text: string) => text.toUpperCase()] as const),
]);

/** Calls that make a collection of their arguments. */
export const listFactoryPattern = /^(Immutable)?(List|Set|Stream|Arrays)\.(of|asList)$/;

/** Calls that take alternating keys and values. */
export const mapFactoryPattern = /^(Immutable)?Map\.of$/;

/** Calls that return the items of their argument or, without one, of their receiver. */
export const iteratingCalls = createNameSet(
  "list tuple set frozenset sorted reversed Set freeze keys keySet stream array",
);

/** Calls that return the entries of a mapping. */
export const entryCalls = createNameSet("items entries");

/** Calls that run a function on each item of their receiver. */
export const loopingCalls = createNameSet("forEach map flatMap");

/** Calls that name each step after its class, in lower case. */
export const stepNamingCalls = createNameSet("make_union make_column_transformer");

/** Calls whose mapping argument is keyed by columns that already exist. */
export const columnOptionCalls = createNameSet("fillna astype read_csv read_table read_excel");

/** Vectorizers whose feature names are the words of their vocabulary. */
export const wordVectorizerClasses = createNameSet("CountVectorizer TfidfVectorizer");

export const builderClasses = createNameSet("StringBuilder StringBuffer");
export const constructorNames = createNameSet("__init__ constructor");
export const selfNames = createNameSet("self this cls");

/** Columns and keys that accompany features but are not features. */
export const metadataNames = createNameSet("id qid idx index label labels target gold y class text tokens split fold");

/** Matches full callees, such as `log.debug`, whose arguments are messages or assertions. */
export const messageCalleePattern = new RegExp(
  [
    /^(print|pprint|printf|println|exit|alert|expect|assert\w*|describe|it|test|log|debug|warn)$/,
    /(^|\.)_*(\w*logger|log|logging|console|warnings|stderr|assert|tqdm|Preconditions)(\(.*\))?\.\w+$/,
    /^(System\.(out|err)|sys\.stdout|process\.stdout)\.|^sys\.exit$/,
    /\._?(log|debug|info|warn|warning|error|exception|critical|assert\w*)$|(Error|Exception|Warning)$/,
  ]
    .map((part) => part.source)
    .join("|"),
  "i",
);

export const testFunctionPattern = /^test(_|[A-Z]|$)/;

/** Matches the name of a feature-related variable, function or class. */
export const featureNamePattern = /feat|extract|^transform$/i;

/** Matches the name of a variable, keyword or function that contains or returns column names. */
export const columnsNamePattern = /feat|col(umn)?s?(\b|_)|^(numeric|categorical)/i;

export const prefixNamePattern = /prefix/i;

export const stopListNamePattern = /stop/i;

/** Matches a condition that is a setting, so that the code under it may be disabled intentionally. */
export const settingConditionPattern =
  /^(not |!)?([A-Z_]+|(self|this|args|opts?|options|config|cfg|flags|settings|params)[.[].*|(use|with|include|enable|add)[_A-Z]\w*)$/;

/** Match the transformers whose feature names come from the data, and those that wrap names created elsewhere. */
export const vocabularyTransformerPattern = /(Count|Tfidf|Hashing)Vectorizer/;
export const compositeTransformerPattern =
  /DictVectorizer|FeatureUnion|ColumnTransformer|make_union|make_column_transformer/;

export const dataFrameLibraryPattern = /\b(pandas|polars|pyspark)\b/;

/** Matches the text of a feature-related file. */
export const featureCodePattern = /feat|vectoriz|ColumnTransformer|get_dummies|offdiag:/i;
