import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { WRONG } from "../../src/core/metrics/counts.ts";
import type { SearchTerm } from "../../src/core/query/search-term.ts";
import { Icon } from "../controls.tsx";
import { OutcomeIcon } from "../examples/outcome.tsx";
import { TextLine } from "../examples/text-line.tsx";
import type { Example } from "../tasks/views.ts";
import { formatPixels } from "../viewport.ts";
import type { PositionedColumn } from "./geometry.ts";
import type { Page } from "./paging.ts";

const icons: Partial<Record<string, string>> = { tree: "type-hierarchy-sub", features: "symbol-array" };

/** The attributes that a heading and a cell share. The first column is pinned. */
export function getCellAttributes(
  { index, width, kind }: PositionedColumn,
  activeId: string | undefined,
): Pick<JSX.IntrinsicElements["div"], "id" | "class" | "aria-colindex" | "style"> {
  return {
    id: activeId,
    class: `table-cell${index === 0 ? " pinned" : ""}${kind === "number" ? " number" : ""}${activeId ? " active" : ""}`,
    "aria-colindex": index + 1,
    style: { width: formatPixels(width) },
  };
}

/** Returns the pinned column's cell, a spacer for the columns that are scrolled out of view, and the remaining cells. */
export function renderCellsWithSpacer(
  [pinned, ...rest]: readonly PositionedColumn[],
  renderCell: (column: PositionedColumn) => JSX.Element,
): JSX.Element[] {
  const gap = (rest[0]?.left ?? pinned.width) - pinned.width;
  return [
    renderCell(pinned),
    <div key="gap" role="none" style={{ flex: `0 0 ${formatPixels(gap)}` }} />,
    ...rest.map(renderCell),
  ];
}

interface Props {
  index: number;
  top: number;
  page?: Page;
  columns: readonly PositionedColumn[];
  isSelected: boolean;
  /** The focused cell, if it is in this row. */
  active?: { column: number; id: string };
  searchTerm?: SearchTerm;
  onOpen(row: number, column: number): void;
}

/** Scrolling renders the grid in every frame, so a row's cells are memoized. */
export function Row({ index, top, page, columns, isSelected, active, searchTerm, onOpen }: Props): JSX.Element {
  const indexInPage = index - (page?.start ?? 0);
  const cells = useMemo(
    () =>
      renderCellsWithSpacer(columns, (column) => {
        const { texts, outcomeCodes, tagged } = page?.cells[column.key] ?? {};
        return (
          <Cell
            key={column.key}
            column={column}
            text={texts?.[indexInPage]}
            outcomeCode={outcomeCodes?.[indexInPage]}
            tagged={tagged?.[indexInPage]}
            searchTerm={searchTerm}
            activeId={active?.column === column.index ? active.id : undefined}
          />
        );
      }),
    [page, columns, active?.column, searchTerm],
  );
  const onClick = ({ target }: MouseEvent): void => {
    const cell = (target as Element).closest("[aria-colindex]");
    onOpen(index, Number(cell?.getAttribute("aria-colindex") ?? 1) - 1);
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the grid has the focus and handles the keys.
    <div
      role="row"
      class="table-row"
      aria-rowindex={index + 2}
      aria-selected={isSelected}
      style={{ top: formatPixels(top) }}
      onClick={onClick}
    >
      {cells}
    </div>
  );
}

interface CellProps {
  column: PositionedColumn;
  /** Absent until its page has loaded. */
  text?: string;
  outcomeCode?: number;
  tagged?: Example["taggedRanges"];
  searchTerm?: SearchTerm;
  activeId?: string;
}

/** Memoized, so that it is not re-rendered when other columns change or a new page has the same text. */
function Cell({ column, text, outcomeCode, tagged, searchTerm, activeId }: CellProps): JSX.Element {
  return useMemo(() => {
    const { role, kind } = column;
    const icon = text && kind && icons[kind];
    const colourClass = outcomeCode === WRONG ? "wrong-ink" : icon || role === "id" ? "quiet" : "";
    return (
      <div role="gridcell" {...getCellAttributes(column, activeId)}>
        {outcomeCode !== undefined && <OutcomeIcon outcomeCode={outcomeCode} />}
        {icon && <Icon name={icon} />}
        {text && (
          <span class={`clipped ${colourClass}`} dir="auto" title={text}>
            {role === "text" ? <TextLine text={text} tagged={tagged} searchTerm={searchTerm} /> : text}
          </span>
        )}
      </div>
    );
  }, [column, text, outcomeCode, tagged, searchTerm, activeId]);
}
