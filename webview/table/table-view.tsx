import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatCountWithNoun } from "../../src/core/text/format.ts";
import { ErrorNotice, useEngineCall } from "../engine-calls.tsx";
import { FocusQuery } from "../examples/focus-query.tsx";
import { Split } from "../shell/panes.tsx";
import { summary } from "../state.ts";
import { ColumnChooser } from "./column-chooser.tsx";
import { DetailPane } from "./detail.tsx";
import { Grid } from "./grid.tsx";
import { getHiddenKeys, getOpenDetail } from "./options.ts";
import "./table.css";

export function TableView(): JSX.Element | null {
  const response = useEngineCall("tableColumns", undefined, { scope: { filter: undefined, thresholds: undefined } });
  const columns = response.value;
  const hidden = getHiddenKeys();
  const visibleColumns = useMemo(
    () => columns?.filter(({ key }) => !hidden.has(key)) ?? [],
    [columns, [...hidden].join()],
  );
  const [total, setTotal] = useState<number>();
  if (!columns)
    return response.diagnostic ? <ErrorNotice diagnostic={response.diagnostic} retry={response.retry} /> : null;

  const detail = getOpenDetail();
  const detailColumn = columns.find(({ key }) => key === detail.column);
  const table = (
    <>
      <div class="table-bar">
        <strong>{total !== undefined && formatCountWithNoun(total, summary.value.nouns.example)}</strong>
        <FocusQuery />
        <span class="spacer" />
        <ColumnChooser columns={columns} />
      </div>
      {visibleColumns.length > 0 ? (
        <Grid columns={visibleColumns} onTotal={setTotal} />
      ) : (
        <p class="notice">Every column is hidden. Choose some under “Show columns”.</p>
      )}
    </>
  );
  return (
    <Split
      id="table"
      direction="column"
      sizeRatio={0.5}
      first={table}
      second={detailColumn && <DetailPane column={detailColumn} id={detail.id} />}
    />
  );
}
