import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatCountWithNoun } from "../../src/core/text/format.ts";
import { useEngineCall } from "../engine-calls.tsx";
import { model, unfiltered } from "../state.ts";

const PREVIEW_BYTE_COUNT = 48;
/** An image is decoded to this width, regardless of its declared size. */
const IMAGE_WIDTH = 256;

/** A binary document: its kind, its size, its first bytes and, for an image, a preview. */
export function BinaryFile({ row, kind }: { row: number; kind: string }): JSX.Element {
  const file = useEngineCall("documentFile", { row }, { scope: unfiltered }).currentValue;
  const bytes = file?.bytes;
  const hexBytes = Array.from(bytes?.subarray(0, PREVIEW_BYTE_COUNT) ?? [], (byte) =>
    byte.toString(16).padStart(2, "0"),
  );
  return (
    <figure class="binary-file">
      {bytes && kind.endsWith("image") && <ImagePreview bytes={bytes} kind={kind} />}
      <div>
        <p>
          <strong>{kind[0].toUpperCase() + kind.slice(1)}</strong>
          {file && `, ${formatCountWithNoun(file.size, "byte")}`}
        </p>
        {bytes && <code>{hexBytes.join(" ")}</code>}
        <p class="quiet">This is not text.{model.value && " Whatever words its bytes spell are there by chance."}</p>
      </div>
    </figure>
  );
}

/** Uses a canvas, since the content security policy blocks images. It is hidden if `bytes` cannot be decoded. */
function ImagePreview({ bytes, kind }: { bytes: Uint8Array; kind: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isDrawn, setDrawn] = useState(false);
  useLayoutEffect(() => {
    const draw = (bitmap: ImageBitmap): void => {
      if (!canvas.current) return;
      Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
      canvas.current.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
      setDrawn(true);
    };
    const options = { resizeWidth: IMAGE_WIDTH, resizeQuality: "pixelated" } as const;
    createImageBitmap(new Blob([bytes.slice()]), options).then(draw, () => setDrawn(false));
  }, [bytes]);
  return <canvas ref={canvas} role="img" aria-label={`The ${kind}`} hidden={!isDrawn} />;
}
