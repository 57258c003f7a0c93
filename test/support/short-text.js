// The short form in which cases are written: " / " ends a line, and "¶" is a blank one.
export const text = (short) => (short === "" ? "" : `${short.replaceAll(" / ", "\n").replaceAll("¶", "")}\n`);
