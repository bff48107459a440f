// What a frame and its host say to each other. Hosts rely on these names.

/** The frame tells its host how tall it is. */
export const heightMessage = "permplay:height";

/** The host tells the frame to be "light" or "dark". */
export const themeMessage = "permplay:theme";

/** Starts the fragment of a frame's address that holds a block's text, and not a link. */
export const blockFragment = "#block=";
