from stridewatch.worker.commands.athlete_option import chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.usecases.plan_adapt import adapt_plan
from stridewatch.worker.views.documents import proposal_document
from stridewatch.worker.views.output import print_json, show
from stridewatch.worker.views.proposals import proposal_report


def command(as_json: AsJson = False, now: Now = None) -> None:
    """Re-plan this week and the next two. Nothing is written until you approve the proposal."""
    with open_runtime() as runtime:
        adapted = adapt_plan(runtime, chosen_athlete(), now)
    if as_json:
        print_json([proposal_document(adapted.proposal)] if adapted.proposal else [])
    elif adapted.proposal:
        show([*adapted.reasons, *proposal_report(adapted.proposal)])
    else:
        show([*adapted.reasons, f"There is no change to propose. {adapted.next_step}"])
