import shutil
from zipfile import ZipFile

from tests.test_packaging import CHECKOUT, PIP, run


def test_the_wheel_holds_every_template(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(CHECKOUT, source, ignore=shutil.ignore_patterns(".*", "*.egg-info", "__pycache__"))
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, source)
    [wheel] = tmp_path.glob("*.whl")
    with ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    templates = {
        f"stridewatch/{path.relative_to(source).as_posix()}" for path in source.glob("worker/views/templates/*")
    }
    assert templates
    assert templates <= packed
