"""The errors that a person has to put right. Each message names the cause and the cure."""


class InputError(Exception):
    """A setting, a file or a request is wrong."""


class StoreError(InputError):
    """The store cannot be opened, read or written.

    Programs that call us catch it as an `InputError`, so it stays one. It says nothing about the request, and so our
    own code catches a narrower error, such as `StaleProposal`, wherever it answers for a refusal.
    """


class StaleProposal(InputError):
    """A proposal no longer fits the calendar, and nothing was written."""
