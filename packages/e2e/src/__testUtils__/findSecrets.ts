/** The parts of a secret's base64 that do not depend on what stands before and after it. */
function base64Forms(secret: string): string[] {
  return [0, 1, 2].map(offset => {
    const bytes = Buffer.from(secret).subarray(offset);
    return bytes
      .subarray(0, bytes.length - (bytes.length % 3))
      .toString('base64');
  });
}

/** Plain, percent-encoded, in hex, and in base64 once or twice, as in a pull secret inside a Secret. */
function formsOf(secret: string): string[] {
  const once = base64Forms(secret);
  return [
    secret,
    encodeURIComponent(secret),
    Buffer.from(secret).toString('hex'),
    ...once,
    ...once.flatMap(base64Forms),
  ];
}

/** Says which of the named secrets are in which of the named texts. */
export function findSecrets(
  secrets: Record<string, string>,
  places: Record<string, string>,
): string[] {
  return Object.entries(secrets).flatMap(([name, secret]) =>
    Object.entries(places).flatMap(([place, text]) => {
      const form = formsOf(secret).find(each => text.includes(each));
      const at = form && text.indexOf(form);
      return form
        ? `${name} in ${place}: ${text.slice(Math.max(0, at - 120), at + 40)}`
        : [];
    }),
  );
}
