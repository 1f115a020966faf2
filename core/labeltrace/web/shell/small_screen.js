// Where the sidebar starts folded: on a narrow screen, or a phone held sideways. frame.css has the same.

export const smallScreen = matchMedia("(max-width: 899px), (max-height: 499px)");
