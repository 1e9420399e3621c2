"""Calls into the library and back out of it, such that no exception is lost on the way."""

import ctypes
import inspect
import operator
import threading
from collections.abc import Callable, Generator
from typing import Any

from . import _library
from . import _structs as c
from ._errors import Code, Error, error_of
from ._library import lib

OPTIONS = {"max_input": 1, "max_memory": 2, "body_set": 3, "layers": 4, "lod": 5, "partial": 6}
_FAILED = -1  # every type of callback takes this as the end
# A call from a callback takes some 10 KiB of the C stack, which Python's own limit does not count.
MOST_NESTED = 16


class _Nesting(threading.local):
    depth = 0


_nesting = _Nesting()


class Callback:
    """A function for the library to call during one `call`, without the `user` pointer.

    ctypes prints and drops an exception that leaves a callback. A `try` in the callback is not
    enough: Ctrl-C, pressed while the library runs, is raised as the function is entered, before
    its `try`. A generator resumes inside its `try`, so the callback is one.
    """

    def __init__(self, prototype: Any, function: Callable[..., int | None]) -> None:
        self._failure: BaseException | None = None
        self._server = self._serve(function)
        next(self._server)
        # The way to the generator must run no Python code. Calling an exception's class packs the
        # arguments into an object, and ctypes asks that object for `__index__`, as the result.
        arguments = type("Arguments", (Exception,), {"__index__": property(self._server.send)})
        self._as_parameter_ = prototype(arguments)

    def _serve(self, function: Callable[..., int | None]) -> Generator[Any, Any, None]:
        result, arguments = 0, None
        try:
            while True:
                arguments = yield result.__index__
                result, arguments = function(*arguments.args[1:]) or 0, None
        except BaseException as failure:
            if arguments is None and isinstance(failure, GeneratorExit):
                return
            self._failure = failure
        while True:
            yield _FAILED.__index__

    def close(self) -> BaseException | None:
        """Lets go of the function, and returns what it raised."""
        failure = self._failure
        if failure is None and inspect.getgeneratorstate(self._server) == inspect.GEN_CLOSED:
            failure = RecursionError("the stack had no room for a callback")
        self._server.close()
        self._failure = None
        return failure


def call(
    name: str, *arguments: Any, callbacks: tuple[Callback, ...] = (), filename: str | None = None
) -> Any:
    """Calls podfmt_NAME with an error added. `callbacks` are those not among the arguments."""
    callbacks += tuple(argument for argument in arguments if isinstance(argument, Callback))
    error, depth = c.Error(), _nesting.depth
    if depth == MOST_NESTED:
        raise RecursionError(f"calls of the library are nested {MOST_NESTED} deep")
    try:
        _nesting.depth = depth + 1
        result = _library.function(name)(*arguments, error)
    finally:
        _nesting.depth = depth
        failures = [callback.close() for callback in callbacks]
    for failure in failures:
        if failure is not None:
            raise failure
    if error.code:
        raise error_of(error, filename)
    return result


def collect(
    prototype: Any, convert: Callable[..., Any], run: Callable[[Callback], object]
) -> list[Any]:
    """What `convert` makes of each call of the callback that `run` is given."""
    results: list[Any] = []
    run(Callback(prototype, lambda *arguments: results.append(convert(*arguments))))
    return results


def written(run: Callable[[Callback], object]) -> bytes:
    """All that `run` writes to the callback that it is given."""
    return b"".join(collect(_library.WriteFn, ctypes.string_at, run))


def c_text(text: str, what: str) -> bytes:
    """Text for the library, which would silently end it at a NUL."""
    if not isinstance(text, str):
        raise TypeError(f"{what} must be a str, not {type(text).__name__}")
    if "\0" in text:
        raise Error(f"{what} cannot hold a NUL", Code.VALUE)
    return text.encode(errors="surrogatepass")


def fit(number: int, c_type: Any, what: str) -> int:
    """An integer for the library, which ctypes would silently cut to its low bits."""
    number = operator.index(number)
    if c_type(number).value != number:
        raise Error(f"{what} cannot be {number}")
    return number


def make_options(name: str | None = None, **numbers: int | None) -> _library.Options:
    options: _library.Options = lib.podfmt_options_new()
    if not options:
        raise MemoryError
    if name is not None:
        lib.podfmt_options_set_name(options, c_text(name, "the name"))
    set_options(options, **numbers)
    return options


def set_options(options: _library.Options, **numbers: int | None) -> None:
    for key, number in numbers.items():
        if number is not None:
            call("options_set", options, OPTIONS[key], fit(number, ctypes.c_int64, key))
