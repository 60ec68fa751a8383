"""The command line, with one module for each command. A command parses, calls a use case, and shows the result."""
