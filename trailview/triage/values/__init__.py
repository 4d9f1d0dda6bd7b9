"""The values in which two runs differ: those of answers, of database rows and of the numbers on the page."""
