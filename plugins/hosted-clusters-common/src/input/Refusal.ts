/** Why a typed value cannot be used. Its message never repeats what may be a secret. */
export class Refusal extends Error {
  readonly name = 'Refusal';
}
