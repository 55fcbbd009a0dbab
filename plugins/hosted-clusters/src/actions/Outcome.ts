/** What an action has to say when it has ended. */
export interface Outcome {
  message: string;
  failed?: boolean;
  /** Something for the user to copy. */
  text?: string;
}
