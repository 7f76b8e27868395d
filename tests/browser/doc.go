// Package browser plays the page in headless Chromium, which must be on the PATH as chromium. It
// uses only the view's public API.
package browser
