"""Proposals, for a person."""

from collections.abc import Sequence

from stridewatch.domain.core.wording import count
from stridewatch.domain.proposals.proposal import Proposal, ProposalState
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table

MOST_CLOSED = 10


def proposal_report(proposal: Proposal) -> list[Block]:
    blocks: list[Block] = [
        Heading(f"Proposal {proposal.id} ({proposal.subject}): {proposal.state}"),
        Bullets([change.summary for change in proposal.changes]),
    ]
    if proposal.state is ProposalState.PROPOSED:
        blocks.append(f"Nothing was changed. To accept it: stridewatch proposals approve {proposal.id}")
    elif proposal.state is ProposalState.VERIFIED:
        blocks.append(f"Written and read back. To take it back: stridewatch proposals undo {proposal.id}")
    return blocks


def proposals_report(proposals: Sequence[Proposal]) -> list[Block]:
    blocks = [block for proposal in proposals if proposal.is_open for block in proposal_report(proposal)]
    closed = [proposal for proposal in proposals if not proposal.is_open][-MOST_CLOSED:]
    rows = [(p.id, p.subject, count(len(p.changes), "change"), p.state, p.history[-1].remark) for p in closed]
    earlier: list[Block] = [Heading("Earlier"), Table(("Id", "For", "Size", "State", "Remark"), rows)] if rows else []
    return [*(blocks or ["No proposal is waiting."]), *earlier]
