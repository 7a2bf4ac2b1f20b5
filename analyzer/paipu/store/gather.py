"""Brings any sources together as one set of tables."""

import shutil
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path

from paipu.store.batch import scan_batches
from paipu.store.folder import Store, is_store
from paipu.store.ingest import Ingested, Progress, Settings, ingest
from paipu.store.reviews import Kept
from paipu.store.tables import Tables
from paipu.store.workers import ALONE, Workers
from paipu.words.errors import PaipuError


class Gathered:
    """The tables of some sources. Unless they are one store, they live in a temporary one while this does."""

    def __init__(
        self,
        sources: Sequence[str],
        settings: Settings,
        workers: Workers = ALONE,
        progress: Progress | None = None,
    ) -> None:
        self.settings = settings
        if not sources:
            raise PaipuError("no_source")
        if len(sources) == 1 and is_store(Path(sources[0])) and not (settings.override or settings.labels):
            self.store, self.ingested = Store(Path(sources[0])), Ingested()
            self._snapshot = self.store.snapshot()
            self.batches, self.checksums = self._snapshot.batches, self._snapshot.checksums
        else:
            folder = tempfile.mkdtemp(prefix="paipu-")
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
            self.store = Store.create(Path(folder).absolute(), temporary=True)
            self.ingested = ingest(sources, self.store, settings, workers, progress)
            self.ingested.require_logs(sources)
            self.batches, self.checksums = self.store.batches(), {}
        self.tables: Tables = scan_batches(self.batches)
        self.kept = Kept(self.store.path)
