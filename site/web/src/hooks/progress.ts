// Tells of a runtime's download, and offers to keep it for use offline. That offer can wait, so it stands in the footer.
import { assetURL } from "../assets";
import type { Workbench } from "../bench/workbench";
import { button, find, h } from "../dom";
import { t } from "../messages";
import { type RuntimeName, runtimeAssets } from "./assets";
import type { Loading } from "./client";
import { runner } from "./loop";

const topic = "runtime";

export function showRuntimeLoading(bench: Workbench): void {
  const bar = h("progress", { max: 1 });
  const unkept = new Set<RuntimeName>();
  const offer = h("p", { role: "status" });
  let shown: RuntimeName | undefined;

  const show = (loading?: Loading): void => {
    if (!bench.root.isConnected) return void runner.watchers.delete(show);
    if (!loading) return void finish();
    const { runtime, progress } = loading;
    if (progress === undefined || !(bench.report?.waiting ?? "busy" in bench.root.dataset)) return;
    if (shown !== runtime) {
      const label = t("runtime.loading", t(`runtime.${runtime}`));
      bench.alert(topic, { text: h("label", { className: "loading" }, label, bar) });
      shown = runtime;
      unkept.add(runtime);
    }
    // What is left after the download is starting it, which has no measure.
    if (progress < 1) bar.value = progress;
    else bar.removeAttribute("value");
  };

  async function finish(): Promise<void> {
    if (!shown) return;
    shown = undefined;
    bench.alert(topic);
    if (document.documentElement.dataset.path !== "play/" || !("serviceWorker" in navigator)) return;
    for (const runtime of unkept) if (await caches.match(assetURL(runtimeAssets[runtime][0]))) unkept.delete(runtime);
    if (!unkept.size || shown) return;
    const names = new Intl.ListFormat(document.documentElement.lang).format(
      [...unkept].map((runtime) => t(`runtime.${runtime}`)),
    );
    offer.replaceChildren(
      t("runtime.offer", names),
      " ",
      button(t("runtime.keep"), () => keep(names), "button small"),
    );
    find(document, ".site-offline").parentElement?.after(offer);
  }

  async function keep(names: string): Promise<void> {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: kept }: MessageEvent<boolean>) => {
      if (kept) offer.replaceChildren(t("runtime.kept", names));
      bench.alert(topic, kept ? undefined : { text: t("runtime.notKept", names), grave: true });
    };
    const assets = ["hooks.wasm", ...[...unkept].flatMap((runtime) => runtimeAssets[runtime])];
    const { language } = document.documentElement.dataset;
    (await navigator.serviceWorker.ready).active?.postMessage({ language, assets }, [port2]);
  }

  runner.watchers.add(show);
}
