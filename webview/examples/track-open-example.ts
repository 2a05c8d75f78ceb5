import { batch, computed } from "@preact/signals";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { status } from "../connection.ts";
import { sendRequest } from "../engine-calls.tsx";
import { draft } from "../notes/draft.ts";
import { UNSCOPED } from "../notes/saving.ts";
import { updateView, view } from "../state.ts";

const openId = computed(() => (status.value.summary ? view.value.example : undefined));
const loadCount = computed(() => status.value.loadCount);

/**
 * Keeps the same example open when a reload gives it another row number, and closes it if it is gone. Call it once,
 * after the first status has arrived.
 */
export function trackOpenExample(): void {
  let identity: Promise<CallResponse<"exampleIdentity"> | undefined> | undefined;

  async function updateOpenId(): Promise<void> {
    const [request, id, load] = [identity, openId.peek(), loadCount.peek()];
    const previous = await request;
    if (!previous || previous.id !== undefined) return;
    const newId = await sendRequest("findExampleId", previous, UNSCOPED).catch(() => id);
    if (request !== identity || load !== loadCount.peek() || newId === id) return;
    batch(() => {
      const editing = draft.peek();
      if (newId && editing && editing.id === id) draft.value = { ...editing, id: newId };
      updateView({ example: newId ?? undefined });
    });
  }

  loadCount.subscribe(() => void updateOpenId());
  openId.subscribe((id) => {
    identity = id === undefined ? undefined : sendRequest("exampleIdentity", { id }, UNSCOPED).catch(() => undefined);
  });
}
