from stridewatch.worker.commands.options import AsJson, Now
from stridewatch.worker.commands.sync import report
from stridewatch.worker.usecases.demo import run_demo
from stridewatch.worker.views.demo import demo_story
from stridewatch.worker.views.output import show


def command(as_json: AsJson = False, now: Now = None) -> None:
    """Run two real cycles for a sample athlete, against imitations of the providers, in a temporary folder."""
    demo = run_demo(now)
    if as_json:
        report(demo.second, as_json)
    else:
        show(demo_story(demo))
