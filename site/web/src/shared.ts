// The small modules that several pages use. site/bundle adds this file to every script, so that they come as
// one download and not as twenty. None may import the editors, or do anything as it loads.
import "./bench/judge";
import "./bench/recorded";
import "./bench/slots";
import "./bench/starter";
import "./bench/types";
import "./intake/entries";
import "./intake/handover";
import "./learn/embedding";
import "./learn/linked";
import "./share/dialog";
