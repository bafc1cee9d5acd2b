"""Errors whose message is written for the user, and so is shown without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class ReadlevelError(Exception):
    """The base of every error that readlevel raises on purpose."""


class UsageError(ReadlevelError, ValueError):
    """The call itself is wrong: an unknown option value, column or level."""


class InputError(ReadlevelError):
    """A file could not be read."""


class DataError(ReadlevelError, ValueError):
    """Labelled data cannot be trained or evaluated on as it stands."""


class ModelError(ReadlevelError):
    """A model folder is missing, damaged or from a newer release."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import of an optional dependency into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UsageError(
            f"This needs the '{extra}' extra ({error.name} is missing). "
            f'Install it from your copy of readlevel: pip install ".[{extra}]"'
        ) from error
