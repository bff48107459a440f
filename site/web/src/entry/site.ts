// What every page with a header runs.
import { keepMenuInOrder } from "../chrome/header";
import { passOnPaste } from "../chrome/home";
import { keepFragmentAcrossLanguages, skipWithoutNavigating } from "../chrome/links";
import { offerOffline } from "../chrome/offline";
import { setUpSearch } from "../chrome/search";
import { watchRelease } from "../chrome/update";

keepMenuInOrder();
keepFragmentAcrossLanguages();
skipWithoutNavigating();
passOnPaste();
setUpSearch();
watchRelease();
offerOffline();
