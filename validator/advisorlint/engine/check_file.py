"""Checking one file on its own. What comes out is small, and can cross between processes."""

import os
from typing import NamedTuple

from advisorlint.base.diagnostics import Finding
from advisorlint.base.files import Workspace
from advisorlint.checks.context import FileContext
from advisorlint.checks.summary import FileSummary, references
from advisorlint.engine import rules, suppressions
from advisorlint.engine.detection import detect
from advisorlint.engine.discovery import Found
from advisorlint.readers.document import Document
from advisorlint.setup.catalogue import Catalogue, bundled
from advisorlint.setup.formats import Format
from advisorlint.setup.settings import Choices, Settings, active_rules

_LOCKED_ONLY = Choices(select=())


class Inspection(NamedTuple):
    found: Found
    format: str
    findings: list[Finding]
    member: FileSummary | None = None
    pending: tuple[str, ...] = ()  # The collection rules that apply to it.
    silencers: tuple[suppressions.Suppression, ...] = ()


class Inspector:
    def __init__(self, settings: Settings, workspace: Workspace) -> None:
        self.settings = settings
        self.workspace = workspace

    def identify(self, path: str, forced: str | None) -> tuple[Format, Document] | None:
        catalogue = self.settings.catalogue
        format = catalogue.formats[forced] if forced else None
        found = None if format else detect(path, catalogue.by_precedence, self.workspace)
        format = format or (None if found else self.lost_format(path))
        return (format, self.workspace.open(path, format.notation(path))) if format else found

    def lost_format(self, path: str) -> Format | None:
        """The format that a dangling link would have led to, going by the folder that it lies in."""
        folder = os.path.basename(os.path.dirname(path))
        formats = [format for format in self.settings.catalogue.by_precedence if folder in format.installed_in]
        return formats[-1] if formats and os.path.islink(path) and not os.path.exists(path) else None

    def inspect(self, found: Found) -> Inspection | None:
        """None when the file is in no format."""
        try:
            return self._inspect(found)
        except Exception as error:
            return Inspection(found, "unknown", [rules.crash(found.path, "reading", error)])

    def _inspect(self, found: Found) -> Inspection | None:
        choices = self.settings.choices(found.path)
        excluded = (self.settings.exclude_named or not found.named) and self.settings.excludes(found.path)
        identified = None if excluded else self.identify(found.path, choices.format)
        inspection = identified and self.apply(found, *identified, choices)
        if excluded or (inspection and (choices.format or inspection.format not in bundled().formats)):
            # Locked rules hold for what a file is, even when settings exclude it or call it something else.
            for catalogue in dict.fromkeys([bundled(), self.settings.catalogue]):
                if locked := self._locked_rules(found, catalogue):
                    inspection = inspection or Inspection(found, locked.format, [])
                    known = {finding.rule for finding in inspection.findings}
                    inspection.findings.extend(finding for finding in locked.findings if finding.rule not in known)
        return inspection

    def _locked_rules(self, found: Found, catalogue: Catalogue) -> Inspection | None:
        formats = [one for one in catalogue.by_precedence if any(r.locked and r.check for r in one.rules.values())]
        identified = detect(found.path, formats, self.workspace)
        inspection = self.apply(found, *identified, _LOCKED_ONLY) if identified and not identified[1].failure else None
        return inspection if inspection and inspection.findings else None

    def apply(self, found: Found, format: Format, document: Document, choices: Choices) -> Inspection:
        context = FileContext(document, format.profile, self.workspace, choices.level or "standard")
        active = active_rules(format, choices, document.failure is not None)
        findings, pending = [], []
        for rule, label in active.items():
            if rule.check is None or (document.failure and rule.check.stage not in ("reading", "path")):
                continue
            if rule.when and not rule.when.accepts(document.data):
                continue
            if rule.check.stage == "collection":
                pending.append(rule.id)
            else:
                findings += rules.run(rule, label, format, context, lambda: document)
        catalogue = self.settings.catalogue
        member = FileSummary(document, format.id, catalogue.kept_fields(format))
        if not document.failure:
            member.flawed = context.flawed
            member.references = {name: list(references(context, link)) for name, link in format.links.items()}
        documents = () if document.failure else (document, *context.companions)
        silencers = tuple(one for each in documents for one in suppressions.read(document, each, active, catalogue))
        return Inspection(found, format.id, findings, member, tuple(pending), silencers)
