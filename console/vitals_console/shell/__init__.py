"""The subcommands of `vitals`. `NAME_command` takes the parsed arguments."""
