// The one path by which a scenario leaves the page: mask it, judge what is left, and pack that.
import { judge, judged } from "../bench/judge";
import type { Decision, Scenario } from "../bench/types";
import { type Answer, tools } from "../engine";
import { t } from "../messages";
import { pageURL } from "../page";

/** A scenario as it will leave, in every form. */
export interface Parcel extends Omit<Answer<"mask">, "solution">, Answer<"pack"> {
  /** The verdicts before masking. */
  readonly own: readonly Decision[];
}

export interface ParcelOptions {
  /** The page that the link opens. The default is "play/". */
  readonly page?: string;
  /** Only ever at the user's request, as are the placeholders whose values are revealed. */
  readonly unmasked?: boolean;
  readonly revealed?: readonly string[];
  /** An edit puzzle's solution. It stays here, but may be all that marks a word as a secret, or a script as needed. */
  readonly solution?: Scenario;
}

export async function prepare(
  original: Scenario,
  { page = "play/", unmasked, revealed, solution }: ParcelOptions = {},
): Promise<Parcel> {
  const { decisions: own } = await judge(original);
  const { solution: answer, ...masked }: Answer<"mask"> = unmasked
    ? { scenario: original, count: 0, maskings: [] }
    : await tools.request("mask", { scenario: original, solution, revealed });
  const request = await judged(masked.scenario);
  if (answer) {
    if (await tools.request("solves", request)) throw new Error(t("make.solvedAlready"));
    const attempt = { ...(await judged(answer)), options: { start: masked.scenario } };
    if (!(await tools.request("solves", attempt))) throw new Error(t("make.maskingBreaks"));
  }
  return { ...masked, ...(await tools.request("pack", { ...request, own, page: pageURL(page) })), own };
}
