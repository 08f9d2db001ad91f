"""The standalone runner gives the game's own hashes from every compiler and processor."""

import os
from dataclasses import replace

import pytest

from tools.release.builds import BUILDS, all_jobs, digests

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def jobs():
    return all_jobs()


@pytest.fixture(scope="module")
def reference(jobs, tmp_path_factory):
    return digests(BUILDS["gcc -O2"], jobs, tmp_path_factory.mktemp("reference"))


@pytest.mark.parametrize("name", BUILDS)
def test_build_plays_the_same_frames_even_from_damaged_states(name, jobs, reference, tmp_path):
    if BUILDS[name].missing and not os.environ.get("CI"):
        pytest.skip(f"needs {BUILDS[name].missing}")
    found = digests(BUILDS[name], jobs, tmp_path)
    assert [hashes for hashes, _, _ in found] == [job.digest() for job in jobs]
    assert found == reference
    assert [damaged != "00000000" for *_, damaged in found] == [job.damage for job in jobs]


def test_one_changed_input_changes_the_runners_digest(jobs, reference, tmp_path):
    inputs = jobs[0].inputs[:]
    inputs[500] ^= 1
    assert digests(BUILDS["gcc -O0"], [replace(jobs[0], inputs=inputs)], tmp_path) != reference[:1]
