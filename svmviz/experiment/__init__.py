"""The whole state of the app as one value, and its links."""
