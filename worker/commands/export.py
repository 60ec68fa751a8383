from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from stridewatch.domain.core.days import Days
from stridewatch.domain.notes.ledger import observe
from stridewatch.domain.training.reconcile.sessions import reconcile
from stridewatch.providers.files.disk import write_atomically
from stridewatch.worker.commands.opening import between_cycles, stored_job
from stridewatch.worker.commands.options import EARLIEST, LATEST, AsJson
from stridewatch.worker.views import documents
from stridewatch.worker.views.blocks import Block, Heading
from stridewatch.worker.views.markdown import as_markdown
from stridewatch.worker.views.memory import memory_table
from stridewatch.worker.views.notes import notes_report
from stridewatch.worker.views.output import as_json_text, print_json, show
from stridewatch.worker.views.proposals import proposals_report
from stridewatch.worker.views.sessions import sessions_report
from stridewatch.worker.views.status import status_report


def command(
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FOLDER", help="Default: export in the home folder.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write all of your stored data as JSON and as Markdown. Keys and tokens are left out."""
    always = Days(EARLIEST, LATEST)
    with stored_job() as job, between_cycles(job.store):
        store, pulled = job.store, job.store.pulled
        recordings, events, checkpoint = pulled.recordings(always), pulled.events(always), store.checkpoint()
        counted, board = reconcile(recordings, store.overrides()), observe(store.notes.ledger(), events)
        memos, proposals = [memo for memo in store.memos.memory().memos if not memo.forgotten], store.proposals.all()
        values: dict[str, list[Any]] = {
            "recordings": recordings,
            "wellness": pulled.wellness(always),
            "events": events,
            "overrides": store.overrides(),
        }
        document = {
            "athlete": job.athlete.id,
            "checkpoint": checkpoint and documents.checkpoint_document(checkpoint),
            "sessions": [documents.session_document(session) for session in counted.sessions],
            "memory": [asdict(memo) | documents.memo_document(memo) for memo in memos],
            "proposals": [documents.proposal_document(proposal) for proposal in proposals],
            "notes": [documents.note_document(entry, board.posted(key)) for key, entry in board.entries.items()],
            "races_and_hikes": store.states("race:") | store.states("strategy:") | store.states("hike:"),
            "programmes": [asdict(one) for one in job.store.enrolments().latest],
            "journal": [documents.journal_document(write) for write in store.notes.journal().values()],
            **{name: [asdict(value) for value in found] for name, found in values.items()},
        }
    if as_json and out is None:
        print_json(document)
        return
    blocks: list[Block] = [
        *(status_report(checkpoint) if checkpoint else [Heading(f"Athlete {job.athlete.id}")]),
        *(Heading("Memory"), memory_table(memos)),
        *(Heading("Proposals"), *proposals_report(proposals)),
        *(Heading("Notes"), *notes_report(board)),
        *(Heading("Sessions"), *sessions_report(counted, job.athlete.units)),
    ]
    stem = (out or job.settings.home / "export") / job.athlete.id
    files = {Path(f"{stem}.json"): as_json_text(document), Path(f"{stem}.md"): as_markdown(blocks)}
    for path, text in files.items():
        write_atomically(path, f"{text}\n".encode(), private=True)
    if as_json:
        print_json({"files": list(map(str, files))})
    else:
        show([f"Wrote {' and '.join(map(str, files))}."])
