// What this device is called in its player's list, as in "Firefox on Android".

// Each browser also claims to be those after it, and so does each system.
const BROWSERS = Object.entries({
  Edge: /Edg(e|A|iOS)?\//,
  Firefox: /Firefox\/|FxiOS\//,
  Chrome: /Chrome\/|CriOS\//,
  Safari: /Safari\//,
});
const SYSTEMS = Object.entries({
  Android: /Android/,
  iPhone: /iPhone/,
  iPad: /iPad/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  Mac: /Mac OS/,
  Linux: /Linux/,
});

export function deviceLabel() {
  const [browser = "A browser", system] = [BROWSERS, SYSTEMS].map(
    (known) => known.find(([, sign]) => sign.test(navigator.userAgent))?.[0],
  );
  return system ? `${browser} on ${system}` : browser;
}
