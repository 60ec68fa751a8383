"""Whenever an install says that all is well, one that can read everything must find nothing either."""

from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from stridewatch.domain.assessment.next_step import ALL_CLEAR
from stridewatch.domain.assessment.today import advice_for_today
from stridewatch.worker.config.settings import STORE_FILE
from stridewatch.worker.cycle import run_cycle
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.usecases.briefing import assessment_of


def check_any_all_clear(world):
    """It follows a cycle, and covers what the checkpoint says and what a page or a tool would say."""
    checkpoint = world.store.checkpoint()
    if checkpoint is None or checkpoint.saved_at != world.now:
        return
    assessment = assessment_of(world.runtime, world.account.id, world.now)
    says_all_is_well = checkpoint.next_action == ALL_CLEAR or assessment.verdict.is_clear
    clears_the_run = "speaks against it" in advice_for_today(assessment, None).why
    if says_all_is_well or clears_the_run:
        truth = _without_faults(world)
        assert not truth.health.is_open, f"a false all-clear: {truth.health.reason}"
        assert not truth.verdict.warnings, f"a false all-clear: {truth.verdict.warnings[0].detail}"


def _without_faults(world):
    """It works on a copy of the store, and leaves Strava's token as it was."""
    swaps = world.account.token_swaps
    with (
        TemporaryDirectory() as folder,
        patch.object(world.sandbox, "_armed", []),
        patch.object(world.sandbox, "before_request"),
    ):
        world.runtime.database.back_up(Path(folder, STORE_FILE))
        settings = world.validated_settings().model_copy(update={"home": Path(folder)})
        with Runtime(settings, world.sandbox.transport(), lambda _: None) as runtime:
            assessment = run_cycle(runtime, lambda: world.now, dry_run=True).assessment
    world.account.token_swaps = swaps
    return assessment
