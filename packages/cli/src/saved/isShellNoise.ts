const COMMAND =
  /^(?:(?![\w.-]+:\s)[^"'{}]{0,120}?[$#%>❯➜]\s*(?:\S+ ){0,3}?)?(?:oc|kubectl|hcp|k)(?:\.exe)? +(?:get|-)/;
const BARE_PROMPT =
  /^(?:\[[^\]"]*@[^\]"]*\]|[\w.-]+@\S+|sh-[\d.]+|PS .*)?\s?[$#%>]\s*$/;
const REMARK =
  /^(?:```|~~~|Warning: |Error from server|error: |No resources found)/;

/** Whether a line is one that comes along when output is copied from a terminal or a chat. */
export function isShellNoise(line: string): boolean {
  return COMMAND.test(line) || BARE_PROMPT.test(line) || REMARK.test(line);
}
