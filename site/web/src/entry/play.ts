import { advice } from "../advice/advice";
import { completion } from "../advice/complete";
import { showLoadFailure } from "../bench/alerts";
import { assemble } from "../bench/assemble";
import { editorExtensions } from "../bench/extensions";
import { find } from "../dom";
import { historyButton } from "../history/feature";
import { intake } from "../intake/feature";
import { making } from "../learn/making";
import { filling } from "../learn/suggested";
import { loadMessages } from "../messages";
import { environment } from "../play/environment";
import { fileButtons } from "../play/files";
import { listing } from "../play/listing";
import { toolbar } from "../play/menu";
import { Playground } from "../play/playground";
import { sharing } from "../share/feature";

/** What the playground adds to its workbench. Each runs once, before a link or a draft is opened. */
const features: ((playground: Playground) => void)[] = [
  toolbar,
  fileButtons,
  intake,
  environment,
  listing,
  sharing,
  advice,
  making,
  historyButton,
  filling,
];
editorExtensions.push(completion);

const root = find(document, ".bench");

function start(): void {
  loadMessages().then(
    () => {
      const playground = new Playground(assemble(root));
      for (const feature of features) feature(playground);
      playground.followAddress();
    },
    () => showLoadFailure(root, start),
  );
}

start();
