import JSZip from "jszip";

export const created = "2024-03-01T09:00:00Z";

/** Zips with fixed dates, so that rebuilding an unchanged document gives the same bytes. */
export function archive(parts: Map<string, string | Uint8Array>): Promise<Uint8Array> {
  const zip = new JSZip();
  for (const [name, content] of parts) zip.file(name, content, { date: new Date(created), createFolders: false });
  return zip.generateAsync({ type: "uint8array", compression: "DEFLATE" });
}

/** Takes the clock out of a real producer's output, and leaves the rest as it was written. */
export async function withFixedDates(bytes: Uint8Array): Promise<Uint8Array> {
  const zip = await JSZip.loadAsync(bytes);
  const parts = new Map<string, string | Uint8Array>();
  for (const file of Object.values(zip.files)) {
    if (!file.dir) parts.set(file.name, await file.async("uint8array"));
  }
  const core = await zip.file("docProps/core.xml")?.async("string");
  if (core) parts.set("docProps/core.xml", core.replace(/(?<=>)\d{4}-\d\d-\d\dT[\d:.]+Z/g, created));
  return archive(parts);
}
