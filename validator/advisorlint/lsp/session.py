"""The engine over an editor's buffers. It knows nothing of the protocol."""

from collections.abc import Callable
from functools import partial

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.errors import CheckError
from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.engine.baseline import read_baseline
from advisorlint.engine.check_files import NothingToCheckError
from advisorlint.engine.reuse import ResultCache
from advisorlint.engine.run import Run, run
from advisorlint.setup.config import find_config, load_settings
from advisorlint.setup.settings import STAGES_AFTER_THE_SCHEMA, Options, Settings


class Session:
    """Keeps the settings and the last run of each configuration, so that an edit costs only what it has changed."""

    def __init__(self, report_error: Callable[[CheckError], None]) -> None:
        self.files = Files(tracking=True)
        self._report_error = report_error
        self._last_runs: dict[FilePath | None, Run] = {}
        self.configure(schema_only=False)

    def configure(self, *, schema_only: bool) -> None:
        self._flags = Options(skipped_stages=STAGES_AFTER_THE_SCHEMA if schema_only else frozenset())
        self._setup_cache = ResultCache(self.files)

    def check(self, path: FilePath) -> Run | None:
        """Check a file, or the file that it is a companion of. None if it is in no format."""
        settings = self.settings_for(path)
        try:
            result = run([path], settings, self.files, previous=self._last_runs.get(settings.config_file))
        except NothingToCheckError:
            return None
        self._last_runs[settings.config_file] = result
        return result

    def diagnostics(self, path: FilePath) -> list[Diagnostic]:
        result = self.check(path)
        return [diagnostic for diagnostic in result.diagnostics if diagnostic.region.path == path] if result else []

    def settings_for(self, path: FilePath) -> Settings:
        config_file = self._setup_cache.get(("config", path.parent), partial(find_config, path.parent, self.files))
        return self._setup_cache.get(("settings", config_file), partial(self._load_settings, config_file))

    def _load_settings(self, config_file: FilePath | None) -> Settings:
        """A broken configuration is reported once, and the defaults apply until it changes."""
        try:
            settings = load_settings(config_file, self.files, self._flags)
            read_baseline(settings.baseline, self.files)
        except CheckError as error:
            self._report_error(error)
            return Settings(config_file=config_file, flags=self._flags)
        return settings.replace(exclude_named=True)
