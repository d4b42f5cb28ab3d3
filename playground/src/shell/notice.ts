import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  /** An error stays until it is dismissed. */
  isError?: boolean;
  /** Text to offer for copying. */
  copy?: string;
}

export const notice = signal<Notice | undefined>(undefined);

export function warn(failure: string, error: unknown): void {
  notice.value = { text: `${failure}: ${error instanceof Error ? error.message : error}`, isError: true };
}

/** Runs something that may fail on the user's input, and then tells what failed and why. */
export async function attempt(failure: string, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    warn(failure, error);
  }
}
