import { type Browser, chromium, type Page } from "playwright-core";
import { ensureChromium } from "../../scripts/support/chromium.ts";

export interface BrowserOptions {
  width?: number;
  height?: number;
  /** Device pixels per CSS pixel: 2 gives sharp screenshots. */
  scale?: number;
}

export interface BrowserSession {
  browser: Browser;
  page: Page;
  /** Console errors and uncaught exceptions so far, from every frame. */
  errors: string[];
  close(): Promise<void>;
}

/** Headless Chromium with one empty page. */
export async function openBrowser({
  width = 1400,
  height = 900,
  scale = 1,
}: BrowserOptions = {}): Promise<BrowserSession> {
  const browser = await chromium.launch({
    executablePath: ensureChromium(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
  const page = await browser.newPage({
    viewport: { width, height },
    deviceScaleFactor: scale,
    locale: "en-US",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
  });
  return { browser, page, errors, close: () => browser.close() };
}
