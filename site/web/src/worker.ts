/** The worker's next message: null if the worker fails, and undefined if it is late. */
export function nextMessage<Message = string>(worker: Worker, deadline: number): Promise<Message | null | undefined> {
  return new Promise((resolve) => {
    const watchdog = setTimeout(() => resolve(undefined), deadline);
    const settle = (message: Message | null): void => {
      clearTimeout(watchdog);
      resolve(message);
    };
    worker.onmessage = (event: MessageEvent<Message | null>) => settle(event.data);
    worker.onerror = (event) => {
      event.preventDefault();
      settle(null);
    };
  });
}
