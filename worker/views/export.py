"""All of an athlete's data, for a program and for a person."""

from dataclasses import asdict

from stridewatch.worker.usecases.leaving import Export
from stridewatch.worker.views import documents
from stridewatch.worker.views.blocks import Block, Heading
from stridewatch.worker.views.memory import memory_table
from stridewatch.worker.views.notes import notes_report
from stridewatch.worker.views.proposals import proposals_report
from stridewatch.worker.views.sessions import sessions_report
from stridewatch.worker.views.status import status_report


def export_document(export: Export) -> documents.Document:
    board = export.board
    return {
        "athlete": export.athlete.id,
        "checkpoint": documents.checkpoint_document(export.checkpoint) if export.checkpoint else None,
        "sessions": [
            documents.session_document(session, export.efforts.get(session.ref)) for session in export.counted.sessions
        ],
        "memory": [asdict(memo) | documents.memo_document(memo) for memo in export.memos],
        "proposals": [documents.proposal_document(proposal) for proposal in export.proposals],
        "notes": [documents.note_document(entry, board.posted(key)) for key, entry in board.entries.items()],
        "races_and_hikes": export.races_and_hikes,
        "programmes": [asdict(enrolment) for enrolment in export.enrolments],
        "journal": [documents.journal_document(write) for write in export.journal],
        "recordings": [asdict(recording) for recording in export.recordings],
        "wellness": [asdict(row) for row in export.wellness],
        "events": [asdict(event) for event in export.events],
        "plan_changes": [asdict(amendment) for amendment in export.amendments.each],
        "overrides": [asdict(override) for override in export.overrides],
    }


def export_report(export: Export) -> list[Block]:
    opening = status_report(export.checkpoint) if export.checkpoint else [Heading(f"Athlete {export.athlete.id}")]
    return [
        *opening,
        Heading("Memory"),
        memory_table(export.memos),
        Heading("Proposals"),
        *proposals_report(export.proposals),
        Heading("Notes"),
        *notes_report(export.board),
        Heading("Sessions"),
        *sessions_report(export.counted, export.athlete.units, export.efforts),
    ]
