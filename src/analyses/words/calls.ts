import { findTrainTestSplit, readDocumentFile } from "./files.ts";
import { getLabelPage } from "./label-page.ts";
import { findUnseenWords } from "./training-vocabulary.ts";
import { getClassPage, getWordPage } from "./word-page.ts";

export const wordCalls = {
  unseenWords: findUnseenWords,
  wordPage: getWordPage,
  classPage: getClassPage,
  labelPage: getLabelPage,
  documentFile: readDocumentFile,
  nearbyTraining: findTrainTestSplit,
};
