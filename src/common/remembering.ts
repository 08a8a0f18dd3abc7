const MAX_REMEMBERED = 200;
const MAX_REMEMBERED_LENGTH = 50_000;

/** For slow work on a text that comes again in each workspace and module instance, as a pattern or a file's JSON does. */
export function remembering<Result>(work: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (results.size > MAX_REMEMBERED) results.clear();
    return text.length > MAX_REMEMBERED_LENGTH ? work(text) : results.getOrInsertComputed(text, work);
  };
}
