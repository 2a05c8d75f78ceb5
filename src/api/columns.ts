// The values of "columns" in the experiment file, which the role editor writes. Never rename or remove a key.

/** The columns of one model's predictions file. */
export interface ModelColumnsJson {
  id?: string;
  prediction?: string;
  scores?: string | string[];
}

/** The columns of the examples file. `prediction` and `scores` belong to a model that is stored in that file. */
export interface ExampleColumnsJson extends ModelColumnsJson {
  text?: string | string[];
  time?: string;
  gold?: string;
}
