"""These reports show proposals, each with the command that accepts it or takes it back."""

from collections.abc import Sequence

from stridewatch.domain.core.wording import count
from stridewatch.domain.proposals.proposal import Proposal, ProposalState
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table

MOST_CLOSED = 10  # proposals listed under "Earlier"


def proposal_report(proposal: Proposal) -> list[Block]:
    blocks: list[Block] = [
        Heading(f"Proposal {proposal.id} ({proposal.subject}): {proposal.state}"),
        Bullets([change.summary for change in proposal.changes]),
    ]
    blocks += filter(None, [proposal.outcome])
    if proposal.state is ProposalState.PROPOSED:
        blocks.append(f"Nothing was changed. To accept it: stridewatch proposals approve {proposal.id}")
    elif proposal.state is ProposalState.VERIFIED:
        blocks.append(f"Written and read back. To take it back: stridewatch proposals undo {proposal.id}")
    return blocks


def proposals_report(proposals: Sequence[Proposal]) -> list[Block]:
    blocks: list[Block] = []
    for proposal in proposals:
        if proposal.is_open:
            blocks += proposal_report(proposal)
    if not blocks:
        blocks.append("No proposal is waiting.")
    closed = [proposal for proposal in proposals if not proposal.is_open]
    if closed:
        rows = [_closed_row(proposal) for proposal in closed[-MOST_CLOSED:]]
        blocks += [Heading("Earlier"), Table(("Id", "For", "Size", "State", "Remark"), rows)]
    return blocks


def _closed_row(proposal: Proposal) -> tuple[str, ...]:
    size = count(len(proposal.changes), "change")
    return (proposal.id, proposal.subject, size, proposal.state, proposal.history[-1].remark)
