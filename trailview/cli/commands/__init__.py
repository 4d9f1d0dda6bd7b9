"""One module for each command, with the command as its `run`. `cli.dispatch` lists them."""
