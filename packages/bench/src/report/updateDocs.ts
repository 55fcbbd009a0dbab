import { readFileSync, writeFileSync } from 'node:fs';

const RESULTS = /(?<=<!-- results -->\n)[^]*(?=<!-- end of results -->)/;

/** Replaces what lies between a page's two marks. */
export function updateDocs(file: string, report: string): void {
  const page = readFileSync(file, 'utf8');
  if (!RESULTS.test(page)) {
    throw new Error(
      `${file} lacks the marks <!-- results --> and <!-- end of results -->.`,
    );
  }
  writeFileSync(
    file,
    page.replace(RESULTS, () => `\n${report}\n\n`),
  );
}
