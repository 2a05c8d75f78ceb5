// A snapshot as bytes. Format 2 is a line of JSON, followed by the little-endian bytes of its typed arrays.
import type {
  ArrayReferenceJson,
  StoredModelSnapshot,
  StoredSnapshot,
  StoredVersion1Snapshot,
} from "../../api/storage.ts";
import { NO_LABEL } from "../../core/labels.ts";
import { fromPortableJson } from "../../core/text/portable-json.ts";
import { hashTexts } from "../../data/identity.ts";
import { packTexts } from "../../data/tables/text-store.ts";
import { hashString } from "./resampling.ts";
import type { ModelSnapshot, Snapshot } from "./snapshot.ts";

const arrayTypes = { Uint8Array, Int32Array, Uint32Array, Float64Array };

function encodeModel(model: ModelSnapshot): StoredModelSnapshot {
  return {
    name: model.name,
    verdicts: model.outcomeCodes,
    missing: model.missing,
    mistakes: model.mistakes,
    labelling: model.labelling && { labels: model.labelling.labels, predicted: model.labelling.predicted },
    estimates: model.estimates,
    resamples: model.resamples,
  };
}

function decodeModel(model: StoredModelSnapshot): ModelSnapshot {
  return {
    name: model.name,
    outcomeCodes: model.verdicts,
    missing: model.missing,
    mistakes: model.mistakes,
    labelling: model.labelling && { labels: model.labelling.labels, predicted: model.labelling.predicted },
    estimates: model.estimates,
    resamples: model.resamples,
  };
}

export function encodeSnapshot(snapshot: Snapshot): Buffer {
  const stored: StoredSnapshot = {
    version: 2,
    idColumn: snapshot.idColumn,
    idHashes: snapshot.idHashes,
    idsMayBeRowNumbers: snapshot.idsMayBeRowNumbers,
    inputHashes: snapshot.inputHashes,
    gold: snapshot.gold,
    groupingChecksum: snapshot.groupingChecksum,
    models: snapshot.models.map(encodeModel),
  };
  const chunks: Uint8Array[] = [];
  let nextOffset = 0;
  const header = JSON.stringify(stored, (_, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return value;
    const { buffer, byteOffset, byteLength } = value;
    chunks.push(new Uint8Array(buffer, byteOffset, byteLength));
    nextOffset += byteLength;
    const $array = value.constructor.name as ArrayReferenceJson["$array"];
    return { $array, offset: nextOffset - byteLength, byteLength } satisfies ArrayReferenceJson;
  });
  return Buffer.concat([Buffer.from(`${header}\n`), ...chunks]);
}

export function decodeSnapshot(bytes: Buffer): Snapshot {
  const dataStart = bytes.indexOf("\n") + 1;
  const stored = JSON.parse(bytes.toString("utf8", 0, dataStart), (_, value: Partial<ArrayReferenceJson> | null) => {
    if (!value?.$array) return value;
    const { $array, offset, byteLength } = value as ArrayReferenceJson;
    // The copy aligns the array.
    return new arrayTypes[$array](new Uint8Array(bytes.subarray(dataStart + offset).subarray(0, byteLength)).buffer);
  }) as StoredSnapshot;
  return {
    idColumn: stored.idColumn,
    idHashes: stored.idHashes,
    idsMayBeRowNumbers: stored.idsMayBeRowNumbers,
    inputHashes: stored.inputHashes,
    gold: stored.gold,
    groupingChecksum: stored.groupingChecksum,
    models: stored.models.map(decodeModel),
  };
}

/** Format 1 stored ids as text, and row numbers as the ids of examples that had none. */
export function decodeVersion1Snapshot(bytes: Buffer): Snapshot {
  const { ids, gold, models } = fromPortableJson(bytes.toString()) as StoredVersion1Snapshot;
  const areRowNumbers = [0, 1].some((start) => ids.every((id, row) => id === String(start + row)));
  return {
    idHashes: hashTexts(packTexts(ids)),
    idsMayBeRowNumbers: areRowNumbers,
    gold,
    groupingChecksum: ids.reduce((total, id) => (total + hashString(id)) | 0, 0),
    models: models.map((model) => ({
      ...decodeModel(model),
      missing:
        model.labelling &&
        Uint8Array.from(model.labelling.predicted, (code, row) => Number(code === NO_LABEL && gold[row] !== 0)),
    })),
  };
}
