"""What a release stored opens in every later one. Each folder of tests/released is as that release left it."""

import shutil
from contextlib import contextmanager
from functools import partial

from harness import CLEFC, ROOT, assert_contains, assert_exits, run, scratch, succeed


@contextmanager
def copy_of(release):
    with scratch() as folder:
        yield shutil.copytree(release, folder / release.name)


def check_project_runs(release):
    with copy_of(release) as folder:
        assert_exits(run(CLEFC, "run", "app.fidproj", stdin="seven..\n", cwd=folder), 7)


def check_record_verifies(release):
    with copy_of(release) as folder:
        printed = succeed(CLEFC, "verify", "record.json", "--no-rebuild", cwd=folder).stdout
        assert_contains(printed, "z3: confirms", "record.json is verified")


def cases():
    for release in sorted((ROOT / "tests" / "released").iterdir()):
        yield f"{release.name} project and platform", partial(check_project_runs, release)
        yield f"{release.name} record", partial(check_record_verifies, release)
