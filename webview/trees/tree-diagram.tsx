import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { createLazy } from "../../src/core/collections/memoization.ts";
import type { TreeShape } from "../../src/core/text/bracketed-trees.ts";
import { connection } from "../connection.ts";
import { IconButton } from "../controls.tsx";
import { formatPixels, useViewport } from "../viewport.ts";
import { createBranchPath, layOutTree, type TreeLayout } from "./layout.ts";
import { type NodeMark, TreeNode } from "./tree-node.tsx";
import "./trees.css";
import { useZoom, ZOOM_STEP } from "./zoom.ts";

const FONT = { size: 13, family: "Helvetica, Arial, sans-serif" };
const FRAME_HEIGHT = { min: 120, max: 520 };
const LEGIBLE_SCALE = 0.85;

interface TreeDiagramProps {
  /** Zoom is kept for as long as this is the same object. */
  tree: TreeShape;
  /** The accessible name, and the stem of the exported file's. */
  name: string;
  /** Shown left of the buttons. */
  heading?: ComponentChildren;
  /** If set, a large tree keeps a legible scale instead of being fitted, and is panned so that this node is visible. */
  anchorNode?: number;
  getMark?(node: number): NodeMark | undefined;
  /** Selected nodes are filled. */
  isSelected?(node: number): boolean;
  /** Makes every bracket a button. Together they are one stop for Tab, and the arrows move among them. */
  onNodeClick?(node: number): void;
}

const getCanvasContext = createLazy(() => {
  const context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  context.font = `600 ${FONT.size}px ${FONT.family}`;
  return context;
});

export function TreeDiagram(props: TreeDiagramProps): JSX.Element {
  const { tree, name, heading, anchorNode, getMark, isSelected, onNodeClick } = props;
  const frame = useRef<HTMLDivElement>(null);
  const svg = useRef<SVGSVGElement>(null);
  const layout = useMemo(
    () => layOutTree(tree, (label) => Math.ceil(getCanvasContext().measureText(label).width)),
    [tree],
  );
  const { width } = useViewport(frame);
  const fitScale = Math.min(1, (width || layout.width) / layout.width, FRAME_HEIGHT.max / layout.height);
  const scale = anchorNode === undefined ? fitScale : Math.max(fitScale, LEGIBLE_SCALE);
  const [fitTransform, initialTransform] = [fitScale, scale].map((each) => ({
    scale: each,
    left: Math.max(0, (width - each * layout.width) / 2),
  }));
  const zoom = useZoom(svg, layout, fitTransform, false, initialTransform);
  useLayoutEffect(() => {
    if (anchorNode !== undefined && width > 0) zoom.reveal(layout.nodes[anchorNode].x, layout.width);
  }, [layout, anchorNode, width]);
  const tabStop = anchorNode === undefined ? 0 : anchorNode - Number(tree.isWord[anchorNode]);
  const focusNode = (node: number): void => {
    zoom.reveal(layout.nodes[node].x, layout.width);
    svg.current?.querySelectorAll<SVGGElement>(".tree-node")[node].focus();
  };
  // Memoized, since measuring the frame re-renders but changes no node. The attributes style the exported file; on
  // screen, the style sheet overrides them with the theme.
  const drawing = useMemo(
    () => (
      <g font-family={FONT.family} font-size={FONT.size} text-anchor="middle">
        <path class="tree-branches" d={createBranchPath(tree, layout)} fill="none" stroke="#777" />
        {layout.nodes.map((position, node) => (
          <TreeNode
            key={node}
            tree={tree}
            node={node}
            position={position}
            mark={getMark?.(node)}
            isSelected={isSelected?.(node)}
            button={onNodeClick && { isTabStop: node === tabStop, onClick: () => onNodeClick(node), focusNode }}
          />
        ))}
      </g>
    ),
    [props],
  );
  const saveSvg = (): void =>
    void connection.editor?.saveFile(`${name}.svg`, serializeSvg(svg.current as Element, layout));

  return (
    <figure class="tree">
      <div class="toolbar">
        <div class="tree-heading clipped">{heading}</div>
        <IconButton icon="zoom-in" label="Zoom in" onClick={() => zoom.scaleBy(ZOOM_STEP)} />
        <IconButton icon="zoom-out" label="Zoom out" onClick={() => zoom.scaleBy(1 / ZOOM_STEP)} />
        <IconButton icon="screen-full" label="Fit the tree" onClick={zoom.fit} />
        {connection.editor && <IconButton icon="save" label="Export as SVG" onClick={saveSvg} />}
      </div>
      <div
        ref={frame}
        class="zoom-frame"
        style={{ height: formatPixels(Math.max(FRAME_HEIGHT.min, scale * layout.height + 2)) }}
      >
        <svg ref={svg} role={onNodeClick ? "group" : "img"} aria-label={name} tabindex={0} onKeyDown={zoom.onKeyDown}>
          {drawing}
        </svg>
      </div>
    </figure>
  );
}

/** Serializes the full tree at its natural size, independent of the zoom and the theme. */
function serializeSvg(svg: Element, { width, height }: TreeLayout): string {
  const file = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  for (const [name, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` })) {
    file.setAttribute(name, String(value));
  }
  const copy = file.appendChild(svg.children[0].cloneNode(true) as Element);
  copy.removeAttribute("transform");
  return `${new XMLSerializer().serializeToString(file)}\n`;
}
