// The one path by which a scenario leaves the page: mask it, judge what is left, and pack that.
import { judge, judged } from "../bench/judge";
import type { Decision, Scenario } from "../bench/types";
import { type Answer, tools } from "../engine";
import type { Masking } from "../operations";
import { pageURL } from "../page";

/** A scenario as it will leave, in every form. */
export interface Parcel extends Answer<"mask">, Answer<"pack"> {
  /** The verdicts before masking. */
  readonly own: readonly Decision[];
}

export interface ParcelOptions {
  /** The page that the link opens. The default is "play/". */
  readonly page?: string;
  /** Records no verdicts, as suits a puzzle. */
  readonly unstamped?: boolean;
  /** Only ever at the user's request. */
  readonly unmasked?: boolean;
  /** What was masked in the scenario before it came here, and cannot be unmasked. */
  readonly maskedBefore?: readonly Masking[];
}

export async function prepare(
  original: Scenario,
  { page = "play/", unstamped, unmasked, maskedBefore = [] }: ParcelOptions = {},
): Promise<Parcel> {
  const { decisions: own } = await judge(original);
  const masked = unmasked
    ? { scenario: original, count: 0, maskings: [] }
    : await tools.request("mask", { scenario: original });
  const { scenario } = masked;
  const packed = await tools.request("pack", { ...(await judged(scenario)), own, unstamped, page: pageURL(page) });
  const maskings = [...maskedBefore, ...masked.maskings];
  return { ...packed, scenario, count: maskedBefore.length + masked.count, maskings, own };
}
