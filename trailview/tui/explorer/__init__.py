"""The main screen: one bundle, one cursor, and the panes that follow it."""
