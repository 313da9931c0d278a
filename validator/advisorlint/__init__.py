"""A validator for the files that define AI advisors. The names in `__all__` are public; all else is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from advisorlint.base.version import __version__

if TYPE_CHECKING:
    from advisorlint.api import check_paths, check_text
    from advisorlint.base.errors import CheckError
    from advisorlint.base.results import FileResult, Finding, Report
    from advisorlint.loading.advisor import Advisor, Link, LoadError, Section
    from advisorlint.types.overloads import load, load_all

__all__ = [
    "Advisor",
    "CheckError",
    "FileResult",
    "Finding",
    "Link",
    "LoadError",
    "Report",
    "Section",
    "__version__",
    "check_paths",
    "check_text",
    "load",
    "load_all",
]

# Each name is imported when it is first used, so that the command line imports only what its command needs.
_MODULES = {
    "Advisor": "loading.advisor",
    "CheckError": "base.errors",
    "FileResult": "base.results",
    "Finding": "base.results",
    "Link": "loading.advisor",
    "LoadError": "loading.advisor",
    "Report": "base.results",
    "Section": "loading.advisor",
    "check_paths": "api",
    "check_text": "api",
    "load": "api",
    "load_all": "api",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
