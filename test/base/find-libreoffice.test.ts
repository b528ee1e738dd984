import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { findLibreOffice, installAdvice } from "../../src/base/system/find-libreoffice.js";
import { lacksLibreOffice } from "../support/libreoffice.js";

afterEach(() => vi.unstubAllEnvs());

describe("finding LibreOffice", () => {
  it.skipIf(lacksLibreOffice())("takes the one that LAWS_SOFFICE names", () => {
    const found = findLibreOffice();
    expect(found?.version).toMatch(/^\d+\.\d+/);
    vi.stubEnv("LAWS_SOFFICE", found?.soffice);
    expect(findLibreOffice()).toEqual(found);
  });

  it.each([join(import.meta.dirname, "absent"), import.meta.dirname])(
    "finds none when LAWS_SOFFICE is no program",
    (path) => {
      vi.stubEnv("LAWS_SOFFICE", path);
      expect(findLibreOffice()).toBeUndefined();
    },
  );

  it("advises in one line", () => {
    expect(installAdvice()).toMatch(/^.*libreoffice.*$/i);
  });
});
