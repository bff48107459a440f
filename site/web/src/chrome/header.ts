import { find } from "../dom";

/** In a narrow window, chrome.css puts the menu on a line below the rest. Tab and screen readers must find it there too. */
export function keepMenuInOrder(): void {
  const narrow = matchMedia("(width < 56rem)");
  const move = () =>
    find(document, narrow.matches ? ".site-languages" : ".wordmark").after(find(document, ".site-menu"));
  narrow.addEventListener("change", move);
  if (narrow.matches) move();
}
