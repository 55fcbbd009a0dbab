const MASK = '***';
const KEY =
  '(?:passw(?:or)?d|pwd|token|api[_-]?key|(?:client|app)[_-]?secret|secret[_-]?(?:access[_-]?)?key|account[_-]?key|signature|x-amz-credential|client-key-data|private[_-]?key)';

// Clusters write these texts, so every repetition that can fail is bounded.
const SECRETS: [RegExp, string][] = [
  [
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g,
    MASK,
  ],
  // A password may hold "@" or "/"; an image's digest and a port before a path are no credentials.
  [
    /(:\/\/)(?:[^\s/:"]{0,200}:(?!\d{1,5}\/)[^\s"]{0,500}|[^\s/"]{1,500})@(?!sha\d{3}:)/g,
    `$1${MASK}@`,
  ],
  [
    /(^|[\s"'=(])[\w.%-]{1,100}:[^\s"/]{1,200}@(?!sha\d{3}:)(?=[\w[])/g,
    `$1${MASK}@`,
  ],
  [/\b(Bearer|Basic) (?![a-z]+\b)[\w.~+/=-]{8,}/g, `$1 ${MASK}`],
  [/\beyJ[\w-]{8,}(?:\.[\w-]+){0,2}=*/g, MASK],
  [/\bsha256~[\w-]{16,}/g, MASK],
  [/\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g, MASK],
  [
    new RegExp(
      `((?:${KEY}|"auth|"secret)\\\\?"\\s?:\\s?\\\\?")[^"\\\\]+`,
      'gi',
    ),
    `$1${MASK}`,
  ],
  [
    new RegExp(
      `((?:${KEY}|\\bsig|\\bsecret)=)(?:"[^"]{0,500}"|'[^']{0,500}'|[^\\s&"',;]+)`,
      'gi',
    ),
    `$1${MASK}`,
  ],
  // After a colon, only what does not read as the next word of a sentence.
  [
    new RegExp(`(${KEY}: )(?=[^\\s]{0,100}[0-9=+_!])[^\\s",;]{6,}`, 'gi'),
    `$1${MASK}`,
  ],
];

/** Masks the credentials that find their way into clusters' messages: those in URLs, tokens, passwords and keys. */
export function redact(text: string): string {
  return SECRETS.reduce(
    (masked, [pattern, mask]) => masked.replace(pattern, mask),
    text,
  );
}
