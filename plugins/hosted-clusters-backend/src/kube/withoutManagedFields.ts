/** Inside a string a quote is escaped, so this finds only a key. Its list holds no other list. */
const MANAGED_FIELDS =
  /"managedFields":\[[^"[\]]*(?:"[^"\\]*(?:\\.[^"\\]*)*"[^"[\]]*)*\]/g;

/** Empties every `managedFields` in a JSON text. They are half of the work of parsing a list, and no server leaves them out. */
export function withoutManagedFields(json: string): string {
  return json.replace(MANAGED_FIELDS, '"managedFields":[]');
}
