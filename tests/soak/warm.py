"""One cycle in the process that the others are forked from, so that none of them pays for first uses."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.world import World

with TemporaryDirectory() as folder, World(Path(folder) / "home") as world:
    world.link_strava()
    world.plan_a_jump()
    world.sync()
    world.sync()
