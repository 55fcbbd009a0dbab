import type { Finding } from 'backstage-plugin-hosted-clusters-common';
import { mark } from './mark';
import type { Page, Span } from './Page';

const FIXER: Record<Finding['fixableBy'], string> = {
  owner: "for the cluster's owner to fix",
  administrator: 'for an administrator to fix',
  provider: 'only the provider can fix it',
};

const label = (text = ''): Span => ({
  text: `  ${text.padEnd(10)}`,
  style: 'dim',
});

export function drawFinding(page: Page, finding: Finding): void {
  const facts = [
    finding.cause,
    finding.severity,
    finding.confidence,
    finding.severity !== 'info' && FIXER[finding.fixableBy],
    finding.since && `since ${finding.since}`,
  ];
  page.gap();
  page.paragraph(mark(finding.severity, ''), {
    text: finding.summary,
    style: 'bold',
  });
  page.paragraph('  ', {
    text: facts.filter(Boolean).join(' · '),
    style: 'dim',
  });
  page.gap();
  finding.evidence.forEach(({ object, detail }, index) => {
    if (object !== finding.evidence[index - 1]?.object) {
      page.line(label(index === 0 ? 'Evidence' : ''), object);
    }
    page.paragraph(`${' '.repeat(12)}- `, detail);
  });
  page.paragraph(label('Remedy'), finding.remedy);
  finding.command
    ?.split('\n')
    .forEach((text, index) =>
      page.line(label(index === 0 ? 'Run' : ''), { text, style: 'cyan' }),
    );
  page.paragraph(label('Explains'), finding.symptoms.join(', '));
}
