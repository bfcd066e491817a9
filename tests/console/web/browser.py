"""Starting Chromium, for the tests and the README's picture."""

# Without these, Chromium calls its makers as it starts.
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def launch(playwright, chromium):
    return playwright.chromium.launch(executable_path=chromium, args=["--disable-quic", *_OFFLINE])
