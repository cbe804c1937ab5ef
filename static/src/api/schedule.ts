/**
 * Runs a task after a delay, and returns a function that cancels it. Once that
 * is called neither handler runs, so a late answer never replaces a newer one.
 */
export function schedule<T>(
  delayMs: number,
  task: (signal: AbortSignal) => Promise<T>,
  onAnswer: (answer: T) => void,
  onFailure: (message: string) => void,
): () => void {
  const controller = new AbortController();
  const { signal } = controller;
  const timer = setTimeout(() => {
    task(signal).then(
      (answer) => {
        if (!signal.aborted) onAnswer(answer);
      },
      (error: unknown) => {
        if (!signal.aborted) onFailure(messageOf(error));
      },
    );
  }, delayMs);
  return () => {
    clearTimeout(timer);
    controller.abort();
  };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
