const WITH_CREDENTIALS =
  /^(\s*[a-z][a-z0-9+.-]*:\/\/)?([^:]*?)(?::([^]*))?@([^@]*)$/i;

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A bare % is meant as it stands.
    return text;
  }
}

/** Takes the user and password out of a proxy's URL, since a form's values are stored with the task. */
export function splitCredentials(typed: string): {
  url: string;
  credentials?: { proxyUsername: string; proxyPassword: string };
} {
  const match = WITH_CREDENTIALS.exec(typed);
  if (!match) {
    return { url: typed };
  }
  const [, scheme = '', user, password = '', host] = match;
  return {
    url: scheme + host,
    credentials: {
      proxyUsername: decode(user.trim()),
      proxyPassword: decode(password),
    },
  };
}
