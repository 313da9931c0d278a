"""A validator for the files that define AI advisors. The names in `__all__` are public; all else is private."""

from advisorlint.api import check_paths, check_text
from advisorlint.base.results import CheckError, FileResult, Finding, Report
from advisorlint.base.version import __version__

__all__ = ["CheckError", "FileResult", "Finding", "Report", "__version__", "check_paths", "check_text"]
