import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { activeRequests, connection, status } from "../connection.ts";
import { ActionLink } from "../links.tsx";

const PROGRESS_DELAY_MS = 500;

/** Work that takes over half a second shows its progress, and can be cancelled. */
export function ActivityIndicator(): JSX.Element | null {
  const { isLoading } = status.value;
  const running = [...activeRequests.value];
  const oldest = isLoading ? "load" : running[0]?.[0];
  const [slowActivity, setSlowActivity] = useState<typeof oldest>();
  useEffect(() => {
    const timer = setTimeout(() => setSlowActivity(oldest), PROGRESS_DELAY_MS);
    return () => {
      clearTimeout(timer);
      setSlowActivity(undefined);
    };
  }, [oldest]);
  if (oldest === undefined || slowActivity !== oldest) return null;

  const { message = isLoading ? "Reading the experiment" : "Working", fraction } =
    running.find(([, { progress }]) => progress)?.[1].progress ?? {};
  const cancel = (): void => {
    if (isLoading) connection.editor?.stop();
    else running[0][1].cancel();
  };
  return (
    <div class="activity" role="status">
      <progress aria-label={message} value={fraction} key={fraction === undefined} />
      {message}… <ActionLink onClick={cancel}>Cancel</ActionLink>
    </div>
  );
}
