const MASK = '***';
const PASSWORD = '(?:passw(?:or)?d|pwd)';
const KEY = `(?:${PASSWORD}|token|api[_-]?key|(?:client|app)[_-]?secret|secret[_-]?(?:access[_-]?)?key|account[_-]?key|signature|x-amz-credential|client-key-data|private[_-]?key|tls\\.key)`;
/** Each message that quotes another adds backslashes. */
const QUOTE = String.raw`\\{0,7}["']`;
const GAP = String.raw`[ \t]{1,40}`;

// What stands before a secret.
const ASSIGNMENT = String.raw`(?:${KEY}|\bsig|\bsecret)=|${KEY}${GAP}=(?!=)(?:${GAP})?`;
const FLAG = String.raw`--[\w-]{0,40}${KEY}${GAP}`;
const FIELD = String.raw`(?:${KEY}(?:${QUOTE})?|["'](?:auth|secret)${QUOTE})\s?:\s{0,40}`;
/** As Go prints a struct or a map. An image's tag follows a colon too, but its name follows a slash. */
const goField = (key: string): string =>
  String.raw`${key}:(?<=(?:^|[\s{[(,])\w{1,60}:)(?![{[<&])`;

/** A token has no spaces, so this quotes an error. */
const QUOTED_ERROR = String.raw`(?:token|signature|(?<=username/)password): ${QUOTE}[\w/:-]{1,40} `;
/** Group 2 closed a message whose last word is a key: the last quote like it opened one. */
const END_OF_MESSAGE = String.raw`(?<=${KEY}: \2)(?<=(?:^|[\s=:([{])\2[\w[/](?:(?!(?<!\\)\2).){0,500}: \2)\s`;
/** Up to the next quote like group 2, on any line, unless that one opens something else. The lookahead stops backtracking. */
const CLOSED_VALUE = String.raw`(?=([^]+?)(?<!\\)\2)\3(?<!: )(?=\2(?!\2)\.?(?:[\s,;)\]}"'\\]|$))`;
/** These follow a flag in a message about it. */
const PROSE = String.raw`(?:is|was|must|cannot|not|and|or|to|for|with|flag|option|requires|required|instead)\s`;
/** Leaves the brackets that close a struct or a list. */
const bare = (least: number): string =>
  String.raw`(?!${QUOTE})[^\s",;]{${least - 1},}[^\s",;}\])]`;

// Clusters write these texts, so every repetition that can fail is bounded, or fails at most once for each kind of quote.
const SECRETS: [RegExp, string][] = [
  [
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[^-]{1,10}Proc-Type:[^-]{1,40}DEK-Info:[^,]{1,40},)?[^-]*(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g,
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
  [/\b([Bb]earer|Basic) (?![a-z]+\b)[\w.~+/=-]{8,}/g, `$1 ${MASK}`],
  [
    /(\bauthorization\W{1,6}(?:basic|token) )(?![a-z]+\b(?!=))[\w.~+/=-]{8,}/gi,
    `$1${MASK}`,
  ],
  [/\beyJ[\w-]{8,}(?:\.[\w-]+){0,2}=*/g, MASK],
  [/\bsha256~[\w-]{16,}/g, MASK],
  [/\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g, MASK],
  [
    /(\bauth: "?)(?=[a-z+/]{0,100}[\d=])[a-z\d+/]{12}[a-z\d+/=]*/gi,
    `$1${MASK}`,
  ],
  // Up to the same quote, or to the end of a line that was cut short.
  [
    new RegExp(
      String.raw`(?!${QUOTED_ERROR})(${ASSIGNMENT}|${FLAG}|${FIELD})(${QUOTE})(?!\2)(?:${CLOSED_VALUE}|(?!${END_OF_MESSAGE})(?:.+?(?=(?<!\\)\2)|.+))`,
      'gi',
    ),
    `$1$2${MASK}`,
  ],
  // An "&" ends the value only before a URL's next parameter.
  [
    new RegExp(
      String.raw`(${ASSIGNMENT}|${FLAG}(?!-|${PROSE}))(?!${QUOTE}|&[\w.-]{1,50}=)[^\s"',;]+?(?=[\s"',;]|&[\w.-]{1,50}=|$)`,
      'gi',
    ),
    `$1${MASK}`,
  ],
  [new RegExp(`(${goField(PASSWORD)})${bare(1)}`, 'gi'), `$1${MASK}`],
  // After a colon, only what does not read as the next word of a sentence.
  [
    new RegExp(
      String.raw`(${KEY}:${GAP}|${KEY}${QUOTE}: ?(?=\d{6})|${goField(KEY)})(?=\S{0,100}[0-9=+_!])${bare(6)}`,
      'gi',
    ),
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
