// Package browser plays the page in headless Chromium, and one game in Firefox. It needs chromium,
// firefox-esr and xvfb-run on the PATH, and uses only the view's public API.
package browser
