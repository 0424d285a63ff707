"""What the package raises and warns of."""


class Error(RuntimeError):
    """An operation failed, and the workspace is as it was."""


class UsageError(Error, ValueError):
    """A setting is invalid, or does not suit the data."""


class InputError(Error, ValueError):
    """Documents cannot be read."""


class DamageError(Error):
    """A stored file is missing, cut or altered."""


class Note(UserWarning):
    """Something was odd or guessed, and the work went on."""
