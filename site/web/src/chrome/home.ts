import { handOver } from "../intake/handover";

/** The home page's box. It reads nothing: its links take the text along to the playground. */
export function passOnPaste(): void {
  const area = document.querySelector(".home-paste");
  const box = area?.querySelector("textarea");
  if (!area || !box) return;
  const [go, folder] = area.querySelectorAll("a");
  const problem = area.querySelector<HTMLElement>("[role=alert] > *");
  go?.addEventListener("click", (event) => {
    if (!box.value.trim() || handOver(box.value)) return;
    event.preventDefault();
    if (problem) problem.hidden = false;
  });
  folder?.addEventListener("click", () => handOver(""));
  box.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) go?.click();
  };
}
