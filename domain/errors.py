class InputError(Exception):
    """Something that the user must put right. The message names the cause and the cure."""
