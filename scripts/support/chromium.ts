import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Command, findExecutable, runCommand, SetupError } from "./shell.ts";

function findChromium(): string | undefined {
  const applications = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    join(process.env.ProgramFiles ?? "", "Google", "Chrome", "Application", "chrome.exe"),
  ];
  return (
    findExecutable("chromium", "chromium-browser", "google-chrome", "microsoft-edge") ?? applications.find(existsSync)
  );
}

function installWithApt(): void {
  console.log("Installing Chromium with apt…");
  const apt: Command = process.getuid?.() === 0 ? ["apt-get"] : ["sudo", "apt-get"];
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  runCommand([...apt, "update", "-qq"], { env });
  runCommand([...apt, "install", "-y", "-qq", "chromium"], { env });
}

/** The path of a Chromium-based browser. If there is none, it installs Chromium where apt is available. */
export function ensureChromium(): string {
  if (!findChromium() && findExecutable("apt-get")) installWithApt();
  const path = findChromium();
  if (!path) throw new SetupError("No browser found. Install Chromium or Google Chrome and run this again.");
  return path;
}
