"""The engine over an editor's buffers. It knows nothing of the protocol."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic, whole_file_error
from advisorlint.base.errors import CheckError, InvalidFileError
from advisorlint.base.paths import FilePath
from advisorlint.config.loading import load_settings
from advisorlint.config.locating import find_config
from advisorlint.config.settings import STAGES_AFTER_THE_SCHEMA, Options, Settings
from advisorlint.disk.files import Files
from advisorlint.engine.checking.reuse import ResultCache
from advisorlint.engine.filters.baseline import read_baseline
from advisorlint.engine.fixing import Change, plan_fixes
from advisorlint.engine.run import Run, run
from advisorlint.formats.catalogue import bundled


class EditorState(NamedTuple):
    """All that one session needs in order to give the same results as another."""

    workspace_folders: tuple[FilePath, ...]
    schema_only: bool
    buffers: Mapping[FilePath, bytes]


class Setup(NamedTuple):
    settings: Settings  # The defaults, if there are mistakes.
    mistakes: Sequence[Diagnostic] = ()  # In the configuration, or in a format or a baseline that it names.


class Session:
    """Keeps the settings and the last run of each configuration, so that an edit costs only what it has changed."""

    def __init__(self) -> None:
        self.files = Files(tracking=True)
        self.workspace_folders: tuple[FilePath, ...] = ()
        self._schema_only = False
        self._setup_cache = ResultCache(self.files)
        self._last_runs: dict[FilePath | None, Run] = {}

    def configure(self, *, schema_only: bool) -> None:
        if schema_only != self._schema_only:
            self._schema_only = schema_only
            self._setup_cache = ResultCache(self.files)

    @property
    def state(self) -> EditorState:
        return EditorState(self.workspace_folders, self._schema_only, dict(self.files.unsaved))

    def catch_up(self, state: EditorState) -> bool:
        """Take on another session's state and look at the disk. Returns whether any result may have changed."""
        revision = self.files.revision
        has_other_scope = state._replace(buffers={}) != self.state._replace(buffers={})
        self.workspace_folders = state.workspace_folders
        self.configure(schema_only=state.schema_only)
        for path in {*self.files.unsaved, *state.buffers}:
            if self.files.unsaved.get(path) != state.buffers.get(path):
                self.files.set_unsaved(path, state.buffers.get(path))
        self.files.refresh()
        return has_other_scope or not self.files.changed_since(revision).isdisjoint(self.files.tracked_paths)

    def check(self, path: FilePath) -> Run | None:
        """Check a file, or the file that it is a companion of. Returns None if it is in no format."""
        return self.check_with(path, self.settings_for(path))

    def check_with(self, path: FilePath, settings: Settings) -> Run | None:
        """Check a file or a folder. Returns None if there is nothing to check.

        A broken file in the workspace shows its own findings, so it joins the run. Otherwise the files that refer to it
        would get an `unchecked` finding only while they are open.
        """
        try:
            result = self._run([path], settings)
            broken_paths = {diagnostic.held_back_by for diagnostic in result.all_diagnostics}
            in_workspace = [broken for broken in broken_paths if broken and self._is_in_workspace(broken)]
            return self._run([path, *sorted(in_workspace)], settings) if in_workspace else result
        except CheckError:
            return None

    def diagnostics(self, path: FilePath) -> list[Diagnostic]:
        result = self.check(path)
        diagnostics = result.all_diagnostics if result else []
        return [diagnostic for diagnostic in diagnostics if diagnostic.region.path == path]

    def plan_safe_fixes(self, path: FilePath) -> list[Change]:
        """The changes replace this session's buffers, so call it on a session that is kept for the purpose."""
        settings = self.settings_for(path)
        previous = self._last_runs.get(settings.config_file)
        changes, result = plan_fixes([path], settings, self.files, unsafe=False, previous=previous)
        self._last_runs[settings.config_file] = result
        return changes

    @contextmanager
    def trying(self, path: FilePath, text: str) -> Iterator[None]:
        """Give a file another text for a while, to see what an edit would do."""
        original = self.files.unsaved.get(path)
        self.files.set_unsaved(path, text.encode())
        try:
            yield
        finally:
            self.files.set_unsaved(path, original)

    def settings_for(self, path: FilePath) -> Settings:
        return self.setup_in(path.parent).settings

    def setup_in(self, folder: FilePath) -> Setup:
        config_file = self._setup_cache.get(("config", folder), partial(find_config, folder, self.files))
        return self._setup_cache.get(("setup", config_file), partial(self._load_setup, config_file))

    def _load_setup(self, config_file: FilePath | None) -> Setup:
        flags = Options(skipped_stages=STAGES_AFTER_THE_SCHEMA if self._schema_only else frozenset())
        defaults = Settings(catalogue=bundled(), config_file=config_file, flags=flags)
        try:
            settings = load_settings(config_file, self.files, flags)
            read_baseline(settings.baseline, self.files)
        except InvalidFileError as error:
            return Setup(defaults, error.diagnostics)
        except CheckError as error:
            if config_file is None:
                raise
            help_text = "the default settings apply until this is corrected"
            return Setup(defaults, [whole_file_error(config_file, "setup", error.message, help_text)])
        return Setup(settings.replace(exclude_named=True))

    def _run(self, paths: list[FilePath], settings: Settings) -> Run:
        result = run(paths, settings, self.files, previous=self._last_runs.get(settings.config_file))
        self._last_runs[settings.config_file] = result
        return result

    def _is_in_workspace(self, path: FilePath) -> bool:
        return any(path.is_within(folder) for folder in self.workspace_folders)
