import type { z } from 'zod';
import { checkEntryCount } from '../checkStructure';
import { decodeBase64 } from '../decodeBase64';
import { MAX_DOCUMENT } from '../limits';
import { readText } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';

const BEGIN = '-----BEGIN CERTIFICATE-----';
const END = '-----END CERTIFICATE-----';
const ANY_END = /-----END (?:\w+ )?CERTIFICATE-----/;
const EXPECTED = `PEM certificates, each starting with ${BEGIN}`;

function cleanCertificate(block: string, index: number): string {
  const end = block.indexOf(END);
  const der = end < 0 ? undefined : decodeBase64(block.slice(0, end));
  // DER starts with the tag of a sequence, which is "0" in ASCII.
  if (!der?.startsWith('0')) {
    throw new Refusal(
      `Certificate ${index + 1} is cut short or damaged. Copy it again, from its BEGIN line to its END line.`,
    );
  }
  const lines = btoa(der).match(/.{1,64}/g) ?? [];
  return [BEGIN, ...lines, END, ''].join('\n');
}

/** Certificates as clean PEM, without the text around them. Whether they are valid is not checked here. */
export const certificatesSchema: z.ZodType<string> = typed(value => {
  const given = readText(value, EXPECTED, MAX_DOCUMENT);
  const pem = given.includes('-----') ? given : (decodeBase64(given) ?? '');
  if (pem.includes('PRIVATE KEY')) {
    throw new Refusal(
      'This holds a private key, which has not been stored. Give only the certificates, and treat that key as exposed.',
    );
  }
  const blocks = pem
    .replace(/\\[rn]/g, '\n')
    .split(BEGIN)
    .slice(1);
  if (blocks.length === 0) {
    throw new Refusal(`There is no certificate in this. Expected ${EXPECTED}.`);
  }
  if (pem.split(ANY_END).length - 1 > blocks.length) {
    throw new Refusal(
      `One of these certificates does not start with ${BEGIN}. Copy it again, or convert it with "openssl x509".`,
    );
  }
  checkEntryCount(blocks.length);
  return blocks.map(cleanCertificate).join('');
});
