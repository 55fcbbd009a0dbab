const TOKEN =
  /"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|[^ \t\r\n]/gu;

/** Each state is the set of token kinds that may come next: `"` is a string, and `v` any other plain value. */
const VALUE = '{["v';

function offsetOfError(text: string): number {
  const open: string[] = [];
  let allowed = VALUE;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const isValue = token.length > 1 || /\d/.test(token);
    const valueKind = token[0] === '"' ? '"' : 'v';
    const kind = isValue ? valueKind : token;
    if (!allowed.includes(kind) || (!isValue && '"v'.includes(kind))) {
      return index ?? 0;
    }
    if (kind === '{' || kind === '[') {
      open.push(kind === '{' ? '}' : ']');
      allowed = kind === '{' ? '"}' : `${VALUE}]`;
    } else if (kind === ',' || kind === ':') {
      allowed = kind === ',' && open.at(-1) === '}' ? '"' : VALUE;
    } else if (kind === '"' && !allowed.includes('v')) {
      allowed = ':';
    } else {
      if (!isValue) {
        open.pop();
      }
      allowed = open.length > 0 ? `,${open.at(-1)}` : '';
    }
  }
  return text.length;
}

/**
 * Where text stops being JSON. The engines' own messages quote the text, which may be a secret, and do not always
 * give a position.
 */
export function locateJsonError(text: string): {
  offset: number;
  where: string;
} {
  const offset = offsetOfError(text);
  const lines = text.slice(0, offset).split('\n');
  const column = lines[lines.length - 1].length + 1;
  return {
    offset,
    where: `line ${lines.length}, column ${column} (position ${offset})`,
  };
}
