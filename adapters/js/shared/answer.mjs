// One case's result. It uses nothing of Node, so that an engine can run in a browser.

/** Thrown for a case that the engine cannot stage. The message is the reason. */
export class Skip extends Error {}

/** @param {unknown} thrown */
export const failureOf = (thrown) =>
  thrown instanceof Skip ? { skip: thrown.message } : { error: String(thrown) };

/** @typedef {Record<string, (input: any) => object>} Operations */

/**
 * @param {Operations} operations
 * @param {{op: string, in: object}} record
 */
export function answer(operations, record) {
  if (!Object.hasOwn(operations, record.op)) return { skip: `the engine has no ${record.op}` };
  try {
    return { out: operations[record.op](record.in) };
  } catch (thrown) {
    return failureOf(thrown);
  }
}
