// What every page with a header runs.
import { passOnPaste } from "../chrome/home";
import { keepFragmentAcrossLanguages, skipWithoutNavigating } from "../chrome/links";
import { offerOffline } from "../chrome/offline";
import { setUpSearch } from "../chrome/search";
import { watchRelease } from "../chrome/update";

keepFragmentAcrossLanguages();
skipWithoutNavigating();
passOnPaste();
setUpSearch();
watchRelease();
offerOffline();
